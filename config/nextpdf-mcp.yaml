# Copy this file beside the executable or to your user's config folder, or name it with --config.
# Every key is optional, and NEXTPDF_MCP_<KEY> or a flag overrides it. Relative paths start at this file's folder.
nextpdf_mcp:
  # The only folder that is written to. Unset: nextpdf-mcp in the system's temp folder.
  # temp_dir: ~/Documents/PDFs

  # More folders that images, data and PDFs may be read from.
  read_dirs: []

  # A folder of TTF and OTF files, whose families set_font then offers.
  # fonts_dir: ./fonts

  # Tesseract models (such as deu.traineddata) for reading scans in languages besides English.
  # ocr_dir: ./tessdata

  # Certificates that a signature must lead to before open_pdf calls it trusted.
  # trust_dir: ./trusted

  # A document expires after this many idle seconds. A full store refuses new ones, and never evicts a live one.
  document_ttl: 1800
  max_documents: 50
  max_store_bytes: 536870912

  # A call that works longer than this many seconds is stopped, and changes nothing.
  call_timeout: 120

  # auto: ask the human, by a question or in a view, where the host can, and issue a token where it cannot.
  # token: always issue a token. elicit: always ask, and refuse hosts that cannot.
  approval: auto
  confirmation_ttl: 300

  # Offer only these tools. Unset: all.
  # enabled_tools: [create_pdf, add_markdown, render_page, output_pdf]

  # Raise a tool's level (safe, caution, review, approval_required). Lowering one stops start-up.
  # risk_overrides:
  #   redact_pdf: approval_required

  # The largest PDF that is returned as base64. Some clients disconnect on a reply of 10 MiB.
  max_inline_bytes: 3145728

  # Keys for sign_pdf: a PKCS#12 or PEM file, and the name of the variable that holds its password.
  # signing_identities:
  #   company:
  #     file: ./company.p12
  #     password_env: COMPANY_KEY_PASSWORD

  # For the listen command only.
  # api_keys_file: ./api-keys
  # max_disk_bytes: 10737418240
  # redis_url: redis://127.0.0.1:6379
