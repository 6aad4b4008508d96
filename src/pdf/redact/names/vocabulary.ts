// The words of three letters or more of which the names in ISO 32000 are made, with those of its standard fonts and
// character maps. A name that viewers act on must keep its spelling, though a term be "White", "Mark" or "Page".
export const VOCABULARY = new Set(
  `absolute acro action actions actual adbe adobe aes aesv after ais alias align all alpha alt alternate alternates
  anchor and angle annot annotation annots ansi anti any app appearance appearances approved area arial arrow art
  artifact ascent ascii aside attached attachment attachments attribute auth author auto avg back backdrop background
  bar base based baseline bead before bib bit bits black bleed blend blinds block blue body bold border both bottom
  bound bounding bounds box brotli btn build burn butt button byte cal callout cap caption caret catalog category
  ccitt cell center cert cfm change channel char chars check checked cid circle class clip close closed cmap cmyk cns
  code col collection color colorant colorants colorimetric colors column columns comment compatible component
  components condensed confidential config configs contact content contents coordinate coords copies corner cosine
  count courier cover creation creator crop cross crypt cyan damaged darken dash dashed data date dct decimal decode
  decoration def default departmental desc descendant descent descriptor design dest destination dests device diamond
  difference differences digest dingbats direction disc display dissolve div doc document dodge domain dos dot dotted
  double draft dss duplex dur early edge elem ellipse embedded emphasis encode encoded encoding encrypt encryption
  end enforce entry euc event exclusion expanded experimental expert expired export ext extend extension extensions
  extra fade false family fax field fields figure file files filespec fill filter final first fit fixed flag flags
  flate flip fly font fonts foot footer for force form format formula fragment free frequency full function functions
  gamma gbk gid glitter globals glyph goto graph gray green groove group gts halftone hard head header headers height
  help helv helvetica hex hidden hide highlight hue icc identity image import indent index indexed info ink inline
  insert inset intent intents interpolate inverted irt italic item japan java jbig jis jpx justify key keystroke
  keywords kids knockout korea ksc lab label labels landscape lang language last launch layer layout lbl leading left
  legal len length level light lighten limits line linearized link list location lock locked long lower luminosity
  lzw mac magenta main map mark marked markup mask matrix matte max mcid mcr mdp measure media menubar mesh meta
  metadata method middle min missing mix mixing mod mode model modified movie multiply name named names namespace
  namespaces need needs new next non none normal not note num number numbering numbers nums obj object objr oblique
  ocg ocgs ocmd off offset one only open opi opm opt option order ordering orientation origin out outline outlines
  output outset overlay overline overprint owner padding page pages pagination paint panose paperclip paragraph
  params parent parents parms part pattern pdf pdfa pdfx per perceptual perms pick piece pin pitch placement point
  points poly polygon popup portrait position predictor preferences preserve prev print printer printing private proc
  process procs producer profile prop properties public push quad quote radio range ratio reason rect red redact ref
  reference registry relationship relative release rendering rendition repeat replace requirements reset resources
  reverse rgb rich ridge right rksj role roman root rotate round row rows ruby run sale sample saturation scale
  scaling scope screen script secret sect semi separation set shading shape short sig signature simplex single size
  slash soft sold solid solidities sound source space spacing span split spot square squiggly src stamp standard
  start state states status std stem step stm str stream stretch strike strong struct style sub subj subject submit
  subtype summary supplement suspects symbol system tab table tabs tag target template ten text thickness thread
  threads threshold through thumb thumbs tiling time times tint title toc toci toggle toolbar top trans transfer
  transform transparency trap trapped tray tree trim true two type typewriter ucr ucs uhc ultra uncover underline uni
  unicode unit unix upper uri url usage use user utf value version vertex vertical vertices view viewer viewport
  visible warichu watermark web weight white widget width widths win window wipe writing xfa xml xyz yellow yes zapf
  zoom`
    .split(/\s+/),
);

const FAMILIES = `Aptos|Arial|BookAntiqua|Bookman(OldStyle)?|Calibri|Cambria(Math)?|Candara|Century(Gothic|Schoolbook)?|
  ComicSans|Consolas|Constantia|Corbel|DejaVu|FranklinGothic|Garamond|Georgia|GillSans|Helvetica(Neue)?|Impact|Liberation|
  Lucida(Console|Grande)?|Microsoft|MS-?P?(Gothic|Mincho)|Noto|Open|Palatino(Linotype)?|SegoeUI|Sim(Sun|Hei)|Tahoma|
  Trebuchet|Verdana|W(ing|eb)dings`.replace(/\s/g, "");
const STYLES = "Sans|Serif|Mono|Narrow|Unicode|Regular|Book|Medium|Light|Demi|Semi|Bold|Black|Italic|Oblique|MS|MT|PS";

/** A font that many computers have. A viewer finds it by this name, and sets the page in another if that changes. */
export const INSTALLED_FONT = new RegExp(`^(${FAMILIES})([-,]?(${STYLES}))*$`, "i");
