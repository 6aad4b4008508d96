"""Signs or judges the PDFs in the current folder with pyHanko, in one process, and prints JSON."""
import base64, glob, io, json, logging, sys

from pyhanko.sign.general import load_cert_from_pemder, load_private_key_from_pemder
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign import fields, signers, timestamps, validation
from pyhanko_certvalidator import ValidationContext

logging.disable(logging.CRITICAL)


def verdict(path):
    try:
        signature = PdfFileReader(open(path, "rb")).embedded_signatures[0]
        context = ValidationContext(trust_roots=[load_cert_from_pemder("root.pem")])
        status = validation.validate_pdf_signature(signature, context)
    except Exception as error:
        return {"error": str(error)}
    return {
        "intact": status.intact and status.valid,
        "trusted": status.trusted,
        "whole": status.coverage.name == "ENTIRE_FILE",
        "level": status.modification_level and status.modification_level.name,
    }


def sign():
    stamper = timestamps.DummyTimeStamper(
        load_cert_from_pemder("stamper.crt"), load_private_key_from_pemder("stamper.key", None)
    )

    def signed(name, pss=False, stamper=None, **metadata):
        signer = signers.SimpleSigner.load(f"{name}.key", f"{name}.crt", prefer_pss=pss)
        writer = IncrementalPdfFileWriter(open("plain.pdf", "rb"))
        return signers.sign_pdf(writer, signers.PdfSignatureMetadata("own", **metadata), signer, stamper)

    files = {
        "rsa": signed("rsa"),
        "pss": signed("rsa", pss=True, md_algorithm="sha512"),
        "p384": signed("p384", subfilter=fields.SigSeedSubFilter.PADES),
        "ed25519": signed("ed25519"),
        "sha1": signed("rsa", md_algorithm="sha1"),
        "stamped": signed("rsa", stamper=stamper),
        "certified": signed("rsa", certify=True, docmdp_permissions=fields.MDPPerm.NO_CHANGES),
    }
    writer = IncrementalPdfFileWriter(io.BytesIO(files["rsa"].getvalue()))
    files["archived"] = signers.PdfTimeStamper(stamper, field_name="stamp").timestamp_pdf(writer, "sha256")
    return {name: base64.b64encode(file.getvalue()).decode() for name, file in files.items()}


print(json.dumps(sign() if sys.argv[1] == "sign" else {path: verdict(path) for path in glob.glob("*.pdf")}))
