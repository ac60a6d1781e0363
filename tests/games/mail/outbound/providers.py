"""Providers' sending APIs, on loopback. Each refuses what the real one is documented to refuse."""

import contextlib
import json
import threading
from base64 import b64decode
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

from requests.structures import CaseInsensitiveDict


@dataclass
class Taken:
    """A mail as a provider understood it. `picture` is "inline", "attached" or None."""

    to: str
    reply_to: str
    headers: dict
    text: str
    html: str
    picture: str

    def __post_init__(self):
        self.headers = CaseInsensitiveDict(self.headers or {})
        self.reply_to = self.reply_to or self.headers.get("Reply-To")


class Refused(Exception):
    """Its arguments are the status and the body."""


def _picture(inline=None, attached=None):
    return "inline" if inline else "attached" if attached else None


def _pairs(items, name, value):
    return {item[name]: item[value] for item in items or []}


def _marked(files, key):
    return _picture(any(file.get(key) for file in files or []), files)


def amazon_ses(body, id_):
    mail = message_from_bytes(b64decode(body["Content"]["Raw"]["Data"]), policy=policy.default)
    text, html = (mail.get_body((kind,)) for kind in ("plain", "html"))
    inline = any(part["Content-ID"] for part in mail.walk())
    [to] = body["Destination"]["ToAddresses"]
    headers = {name: str(value) for name, value in mail.items()}
    taken = Taken(
        to, None, headers, text.get_content(), html and html.get_content(), _picture(inline)
    )
    return taken, {"MessageId": id_}


def brevo(body, id_):
    if not body.get("htmlContent"):
        raise Refused(400, {"code": "missing_parameter", "message": "htmlContent is required"})
    to, reply_to = body["to"][0]["email"], body.get("replyTo", {}).get("email")
    picture = _picture(attached=body.get("attachment"))
    taken = Taken(
        to, reply_to, body.get("headers"), body["textContent"], body["htmlContent"], picture
    )
    return taken, {"messageId": f"<{id_}@relay.test>"}


def mailersend(body, id_):
    if "headers" in body or "<" in body.get("in_reply_to", ""):
        raise Refused(422, {"message": "Your plan has no custom headers."})
    to, reply_to = body["to"][0]["email"], body.get("reply_to", {}).get("email")
    headers = {"In-Reply-To": f"<{body['in_reply_to']}>"} if "in_reply_to" in body else {}
    picture = _marked(body.get("attachments"), "id")
    return Taken(to, reply_to, headers, body["text"], body.get("html"), picture), {}


def mailgun(body, id_):
    headers = {name[2:]: value for name, value in body.items() if name.startswith("h:")}
    picture = _picture(body.get("inline"), body.get("attachment"))
    taken = Taken(body["to"], None, headers, body["text"], body.get("html"), picture)
    return taken, {"id": headers.get("Message-Id", f"<{id_}@relay.test>"), "message": "Queued."}


def mailjet(body, id_):
    mail, to = body["Globals"], body["Messages"][0]["To"][0]["Email"]
    picture = _picture(mail.get("InlinedAttachments"), mail.get("Attachments"))
    reply_to = mail.get("ReplyTo", {}).get("Email")
    taken = Taken(
        to, reply_to, mail.get("Headers"), mail["TextPart"], mail.get("HTMLPart"), picture
    )
    if "Message-ID" in taken.headers:
        raise Refused(
            400, {"Messages": [{"Status": "error", "Errors": [{"ErrorCode": "send-0011"}]}]}
        )
    return taken, {
        "Messages": [{"Status": "success", "To": [{"Email": to, "MessageID": int(id_)}]}]
    }


def mailtrap(body, id_):
    to, reply_to = body["to"][0]["email"], body.get("reply_to", {}).get("email")
    picture = _marked(body.get("attachments"), "content_id")
    taken = Taken(to, reply_to, body.get("headers"), body["text"], body.get("html"), picture)
    return taken, {"success": True, "message_ids": [id_]}


def mandrill(body, id_):
    mail = body["message"]
    to, picture = mail["to"][0]["email"], _picture(mail.get("images"), mail.get("attachments"))
    taken = Taken(to, None, mail.get("headers"), mail["text"], mail.get("html"), picture)
    return taken, [{"email": to, "status": "sent", "_id": id_}]


def postal(body, id_):
    [to], picture = body["to"], _picture(attached=body.get("attachments"))
    bodies = body["plain_body"], body.get("html_body")
    taken = Taken(to, body.get("reply_to"), body.get("headers"), *bodies, picture)
    return taken, {"status": "success", "data": {"messages": {to: {"id": int(id_)}}}}


def postmark(body, id_):
    headers, bodies = (
        _pairs(body.get("Headers"), "Name", "Value"),
        (body["TextBody"], body.get("HtmlBody")),
    )
    picture = _marked(body.get("Attachments"), "ContentID")
    taken = Taken(body["To"], body.get("ReplyTo"), headers, *bodies, picture)
    return taken, {"ErrorCode": 0, "Message": "OK", "MessageID": id_, "To": body["To"]}


def resend(body, id_):
    [to], [reply_to] = body["to"], body.get("reply_to", [None])
    picture = _marked(body.get("attachments"), "content_id")
    return Taken(to, reply_to, body.get("headers"), body["text"], body.get("html"), picture), {
        "id": id_
    }


def scaleway(body, id_):
    to, headers = body["to"][0]["email"], _pairs(body.get("additional_headers"), "key", "value")
    picture = _picture(attached=body.get("attachments"))
    taken = Taken(to, None, headers, body["text"], body.get("html"), picture)
    return taken, {"emails": [{"id": id_, "mail_rcpt": to, "status": "sending"}]}


def sendgrid(body, id_):
    to, [reply_to] = body["personalizations"][0]["to"][0], body.get("reply_to_list", [{}])
    content, picture = (
        _pairs(body["content"], "type", "value"),
        _marked(body.get("attachments"), "content_id"),
    )
    bodies = content["text/plain"], content.get("text/html")
    return Taken(to["email"], reply_to.get("email"), body.get("headers"), *bodies, picture), {}


def sparkpost(body, id_):
    mail, to = body["content"], body["recipients"][0]["address"]["email"]
    if "{{" in mail["text"] + mail.get("html", ""):
        raise Refused(422, {"errors": [{"code": "3000", "message": "substitution syntax error"}]})
    picture = _picture(mail.get("inline_images"), mail.get("attachments"))
    taken = Taken(
        to, mail.get("reply_to"), mail.get("headers"), mail["text"], mail.get("html"), picture
    )
    counts = {"total_accepted_recipients": 1, "total_rejected_recipients": 0}
    return taken, {"results": {"id": id_, **counts}}


def unisender_go(body, id_):
    mail = body["message"]
    to, bodies = (
        mail["recipients"][0]["email"],
        (mail["body"]["plaintext"], mail["body"].get("html")),
    )
    picture = _picture(mail.get("inline_attachments"), mail.get("attachments"))
    taken = Taken(to, mail.get("reply_to"), mail.get("headers"), *bodies, picture)
    return taken, {"status": "success", "job_id": id_, "emails": [to]}


APIS = {
    api.__name__: api
    for api in (
        *(amazon_ses, brevo, mailersend, mailgun, mailjet, mailtrap, mandrill, postal, postmark),
        *(resend, scaleway, sendgrid, sparkpost, unisender_go),
    )
}


class Provider(contextlib.ExitStack):
    """One provider's API. While `refusal` is a status and a body, it answers with those."""

    def __init__(self, name):
        super().__init__()
        self.name, self.taken, self.refusal = name, [], None
        server = self.enter_context(HTTPServer(("127.0.0.1", 0), _Handler))
        server.provider, self.url = self, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        self.callback(server.shutdown)

    def variables(self, home):
        """What a host sets. With these, no library looks for a server or credentials elsewhere."""
        chosen = {"EMAIL_URL": f"anymail://{self.name.replace('_', '-')}", "no_proxy": "127.0.0.1"}
        if self.name == "amazon_ses":
            return chosen | {
                "ANYMAIL_AMAZON_SES_CLIENT_PARAMS": json.dumps({"endpoint_url": self.url}),
                "AWS_ACCESS_KEY_ID": "test",
                "AWS_SECRET_ACCESS_KEY": "test",
                "AWS_DEFAULT_REGION": "eu-west-1",
                "AWS_EC2_METADATA_DISABLED": "true",
                "AWS_CONFIG_FILE": str(home / "no-config"),
                "AWS_SHARED_CREDENTIALS_FILE": str(home / "no-credentials"),
            }
        keys = dict.fromkeys(
            ("API_KEY", "API_TOKEN", "SECRET_KEY", "SERVER_TOKEN", "PROJECT_ID"), "key"
        )
        given = keys | {"API_URL": self.url}
        return chosen | {f"ANYMAIL_{self.name.upper()}_{key}": given[key] for key in given}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        provider, body = self.server.provider, self._body()
        id_ = str(1000 + len(provider.taken))
        try:
            if provider.refusal:
                raise Refused(*provider.refusal)
            taken, answer = APIS[provider.name](body, id_)
            provider.taken.append(taken)
            status = 200
        except Refused as refusal:
            status, answer = refusal.args
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        if status == 200:
            self.send_header("X-Message-Id", id_)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def _body(self):
        raw, kind = (
            self.rfile.read(int(self.headers["Content-Length"])),
            self.headers["Content-Type"],
        )
        if "urlencoded" in (kind or ""):
            return dict(parse_qsl(raw.decode()))
        if "multipart" not in (kind or ""):
            return json.loads(raw)
        form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + raw)
        return {
            part.get_param("name", header="Content-Disposition"): part.get_payload(
                decode=True
            ).decode(errors="replace")
            for part in form.get_payload()
        }

    def log_message(self, *_):
        pass
