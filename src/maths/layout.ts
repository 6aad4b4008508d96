// MathML's layout, after MathML Core and the OpenType MATH table, with TeX's spacing where the two differ.
import { type Context, contextOf, lengthOf } from "./context.ts";
import { enclosed, framed, isFramed, padded } from "./enclose.ts";
import { layoutFraction, layoutRadical } from "./fractions.ts";
import { layoutLimits } from "./limits.ts";
import { ARITY, type MathNode } from "./node.ts";
import { MathBox } from "./math-box.ts";
import { layoutRow } from "./row.ts";
import { layoutScripts } from "./scripts.ts";
import { layoutOperator, type StretchTarget } from "./stretch.ts";
import { layoutTable } from "./table.ts";
import { layoutToken } from "./tokens.ts";

/** `stretch` reaches the operator that the node embellishes. */
export function layoutNode(node: MathNode, outer: Context, stretch?: StretchTarget): MathBox {
  const context = contextOf(node, outer), box = layoutContent(node, context, stretch);
  return isFramed(node) ? framed(box, node, context) : box;
}

function layoutContent(node: MathNode, context: Context, stretch: StretchTarget | undefined): MathBox {
  const { tag, children, attributes } = node;
  // As in a browser, an element with the wrong number of children is a row.
  switch ((ARITY.get(tag) ?? children.length) === children.length ? tag : "mrow") {
    case "mi":
    case "mn":
    case "mtext":
    case "ms":
      return layoutToken(node, context);
    case "mo":
      return layoutOperator(node, context, stretch);
    case "mspace":
      return new MathBox(
        lengthOf(attributes.width, context),
        lengthOf(attributes.height, context),
        lengthOf(attributes.depth, context),
      );
    case "mfrac":
      return layoutFraction(node, context);
    case "msqrt":
    case "mroot":
      return layoutRadical(node, context);
    case "msub":
    case "msup":
    case "msubsup":
    case "mmultiscripts":
      return layoutScripts(node, context, stretch);
    case "munder":
    case "mover":
    case "munderover":
      return layoutLimits(node, context, stretch);
    case "mtable":
      return layoutTable(node, context);
    case "menclose":
      return enclosed(layoutRow(children, context), attributes.notation ?? "longdiv", context);
    case "mpadded":
      return padded(layoutRow(children, context, stretch), node, context);
    case "mphantom": {
      const { width, ascent, descent } = layoutRow(children, context, stretch);
      return new MathBox(width, ascent, descent);
    }
    default:
      return layoutRow(children, context, stretch);
  }
}
