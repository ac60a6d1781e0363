"""Our mail as a player's app gets it, and replies to it."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid


class Received:
    def __init__(self, raw):
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)
        self.to, self.reply_to = str(self["To"]), str(self["Reply-To"])
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")
        self.headline = self.text.splitlines()[0].removeprefix("[Spyhop] ")

    def __getitem__(self, header):
        return self.message[header]

    def __repr__(self):
        return f"<To {self.to}: {self.text}>"

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    @property
    def token(self):
        return re.search(r"\+(\w+)@", self.reply_to)[1]

    @property
    def choices(self):
        return re.findall(r'(?m)^\[\d+\] .*: "(.+)"$', self.text)

    @property
    def example(self):
        return re.search(r"For example: (.+)", self.text)[1]

    def reply(self, typed, **headers):
        """A plain reply above a `>` quote. Headers are named as `In_Reply_To`; None removes one."""
        quote = "\n".join(f"> {line}" for line in self.text.splitlines())
        return self.reply_with(f"{typed}\n\nOn Monday, Spyhop wrote:\n{quote}\n", **headers)

    def reply_with(self, plain, html=None, **headers):
        message = EmailMessage(policy.SMTP.clone(max_line_length=200))
        usual = {
            "From": self.to,
            "To": self.reply_to,
            "Subject": f"Re: {self['Subject']}",
            "Message-ID": make_msgid(domain="player.test"),
            "In-Reply-To": self["Message-ID"],
        }
        for name, value in (usual | {n.replace("_", "-"): v for n, v in headers.items()}).items():
            if value is not None:
                message[name] = value
        if plain is None:
            message.set_content(html, "html")
        else:
            message.set_content(plain)
            if html:
                message.add_alternative(html, "html")
        return message


def fresh(sender, subject, body="", **headers):
    """A mail to the bare reply address that replies to none of ours."""
    message = EmailMessage(policy.SMTP)
    usual = {"From": sender, "To": "turn@localhost", "Subject": subject}
    usual["Message-ID"] = make_msgid(domain="player.test")
    for name, value in (usual | {n.replace("_", "-"): v for n, v in headers.items()}).items():
        message[name] = value
    message.set_content(body)
    return message


def bounce(letter, action="failed", status="5.1.1", message_id=None, said="", recipient=None):
    """A delivery report about one of our mails."""
    return (
        "From: Mail Delivery System <MAILER-DAEMON@mx.test>\nTo: spyhop@localhost\n"
        f"Message-ID: {make_msgid(domain='mx.test')}\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\n\nend\n--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.test\n\n"
        f"Final-Recipient: rfc822; {recipient or letter.to}\nAction: {action}\nStatus: {status}\n"
        f"Diagnostic-Code: smtp; {said}\n\n"
        "--b\nContent-Type: text/rfc822-headers\n\n"
        f"Message-ID: {message_id or letter['Message-ID']}\n\n--b--\n"
    ).encode()
