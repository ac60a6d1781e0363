"""Replies in the shapes that mail apps give them. Each takes our mail and the typed lines."""

import textwrap
from html import escape

RULE = "_" * 32


def quoted(letter, mark="> "):
    return "\n".join(mark + line for line in letter.text.splitlines())


def rewrapped(letter, mark=""):
    """As apps that break long lines do, which can leave a move at the start of one."""
    lines = (
        piece for line in letter.text.splitlines() for piece in textwrap.wrap(line, 30) or [""]
    )
    return "\n".join(mark + line for line in lines)


def inner(letter):
    return letter.html.partition("<body")[2].partition(">")[2].partition("</body>")[0]


def each(typed, shape):
    return "".join(shape.format(escape(line) or "<br>") for line in typed.split("\n"))


def fields(letter, names=("From", "Sent", "To", "Subject"), colon=": "):
    values = (
        "Spyhop <spyhop@localhost>",
        "Monday, 4 January 2027 12:00",
        letter.to,
        letter["Subject"],
    )
    return "\n".join(f"{name}{colon}{value}" for name, value in zip(names, values, strict=True))


def html_fields(letter):
    return each(fields(letter), "{}<br>")


def gmail_web(letter, typed):
    who = "On Mon, Jan 4, 2027 at 12:00\u202fPM Spyhop <\nspyhop@localhost> wrote:"
    return letter.reply_with(
        f"{typed}\n\n{who}\n\n{quoted(letter)}\n",
        f'<div dir="ltr">{each(typed, "<div>{}</div>")}</div><br>'
        '<div class="gmail_quote gmail_quote_container">'
        f'<div dir="ltr" class="gmail_attr">{escape(who)}<br></div>'
        f'<blockquote class="gmail_quote">{inner(letter)}</blockquote></div>',
    )


def gmail_android(letter, typed):
    who = "On Mon, 4 Jan 2027, 12:00 Spyhop, <spyhop@localhost>\nwrote:"
    return letter.reply_with(
        f"{typed}\n\n{who}\n\n{rewrapped(letter, '> ')}\n",
        f'<div dir="auto">{each(typed, "{}<br>")}<div class="gmail_signature">Ben, 5</div></div>'
        f'{escape(who)}<div class="gmail_quote"><blockquote>{inner(letter)}</blockquote></div>',
    )


def outlook_desktop(letter, typed):
    return letter.reply_with(
        f"{typed}\n\n \n\n{fields(letter)}\n\n \n\n{rewrapped(letter)}\n",
        "<html><head><style>p.MsoNormal{margin:0}</style><!--[if gte mso 9]><xml></xml><![endif]-->"
        "</head><body><div class=WordSection1>"
        f"{each(typed, '<p class=MsoNormal>{}<o:p></o:p></p>')}"
        "<p class=MsoNormal><o:p>&nbsp;</o:p></p>"
        "<div style='border:none;border-top:solid #E1E1E1 1.0pt;padding:3.0pt 0cm 0cm 0cm'>"
        f"<p class=MsoNormal>{html_fields(letter)}</p></div>{inner(letter)}</div></body></html>",
    )


def outlook_plain(letter, typed):
    old = f"-----Original Message-----\n{fields(letter)}\n\n{rewrapped(letter)}"
    return letter.reply_with(f"{typed}\n\n{old}\n")


def outlook_web(letter, typed):
    return letter.reply_with(
        f"{typed}\n{RULE}\n{fields(letter)}\n\n{letter.text}",
        f'{each(typed, "<div class=elementToProof>{}</div>")}<div id="Signature">Ben</div>'
        f'<div id="appendonsend"></div><hr><div id="x_divRplyFwdMsg">{html_fields(letter)}</div>'
        f"<div>{inner(letter)}</div>",
    )


def outlook_mobile(letter, typed):
    signature = "Get Outlook for Android<https://outlook.test/app>"
    return letter.reply_with(
        f"{typed}\n\n{signature}\n{RULE}\n{fields(letter)}\n\n{letter.text}",
        f'{each(typed, "<div>{}</div>")}<div id="ms-outlook-mobile-signature">Get Outlook</div>'
        f'<div id="mail-editor-reference-message-container">{html_fields(letter)}'
        f"{inner(letter)}</div>",
    )


def apple_mail(letter, typed):
    who = "On 4 Jan 2027, at 12:00, Spyhop <spyhop@localhost> wrote:"
    return letter.reply_with(
        f"{typed}\n\nSent from my iPhone\n\n> {who}\n> \n> \ufeff{quoted(letter)[2:]}\n",
        f'<html><body dir="auto">{each(typed, "{}<br>")}<br id="lineBreakAtBeginningOfSignature">'
        f'<div>Sent from my iPhone</div><div><br><blockquote type="cite">{escape(who)}<br>'
        f'</blockquote></div><blockquote type="cite">{inner(letter)}</blockquote></body></html>',
    )


def _flowed(letter, body):
    message = letter.reply_with(body)
    message.set_param("format", "flowed")
    return message


def _flowed_quote(letter):
    lines = (" \n> ".join(textwrap.wrap(line, 30)) for line in letter.text.splitlines())
    return "On 04/01/2027 12:00, Spyhop wrote:\n" + "\n".join(f"> {line}" for line in lines)


def thunderbird(letter, typed):
    return _flowed(letter, f"{typed}\n\n{_flowed_quote(letter)}\n-- \nBen\nend\n")


def thunderbird_below(letter, typed):
    return _flowed(letter, f"{_flowed_quote(letter)}\n\n{typed}\n\n-- \nBen\nend\n")


def thunderbird_html_below(letter, typed):
    return letter.reply_with(
        None,
        '<div class="moz-cite-prefix">On 04/01/2027 12:00, Spyhop wrote:<br></div>'
        f'<blockquote type="cite">{inner(letter)}</blockquote>{each(typed, "<p>{}</p>")}'
        '<pre class="moz-signature">-- \nBen</pre>',
    )


def yahoo(letter, typed):
    who = "On Monday, January 4, 2027, 12:00:00 PM GMT, Spyhop <spyhop@localhost> wrote:"
    glued = typed.replace("\n", "")
    return letter.reply_with(
        f" {glued}\n    {who}  \n \n {rewrapped(letter)}",
        f'<div class="ydp1f2eyahoo-style-wrap">{each(typed, "<div>{}</div>")}</div>'
        f'<div class="ydp77yahoo_quoted"><div>{escape(who)}</div>{inner(letter)}</div>',
    )


def yahoo_ios(letter, typed):
    who = "On Monday, January 4, 2027, 12:00, Spyhop <spyhop@localhost> wrote:"
    return letter.reply_with(
        f"{typed}\n\n\nSent from Yahoo Mail for iPhone\n\n\n{who}\n\n{letter.text}",
        f'{each(typed, "{}<br>")}<div class="yahoo-signature">Sent from Yahoo Mail</div>'
        f'<p class="yahoo-quoted-begin">{escape(who)}</p>'
        f'<blockquote class="iosymail">{inner(letter)}</blockquote>',
    )


def proton(letter, typed):
    who = "On Monday, January 4th, 2027 at 12:00, Spyhop <spyhop@localhost> wrote:"
    sent = "Sent with Proton Mail secure email."
    return letter.reply_with(
        f"{typed}\n\n{sent}\n\n------- Original Message -------\n{who}\n\n{quoted(letter)}\n",
        f'{each(typed, "<div>{}</div>")}<div class="protonmail_signature_block">{sent}</div>'
        f'<div class="protonmail_quote">{escape(who)}'
        f'<blockquote class="protonmail_quote">{inner(letter)}</blockquote></div>',
    )


def html_alone(client):
    """The same app, when it sends no plain part."""

    def reply(letter, typed):
        return letter.reply_with(None, client(letter, typed).get_body(("html",)).get_content())

    return reply


def above(between, old_text=quoted):
    return lambda letter, typed: letter.reply_with(f"{typed}\n{between}\n{old_text(letter)}\n")


def above_fields(*names, colon=": "):
    def reply(letter, typed):
        block = fields(letter, names, colon)
        return letter.reply_with(f"{typed}\n\n{block}\n\n{rewrapped(letter)}")

    return reply


def in_html(wrapper):
    return lambda letter, typed: letter.reply_with(
        None, each(typed, "<div>{}</div>") + wrapper.format(inner(letter))
    )


_WITH_HTML = [
    *(gmail_web, gmail_android, outlook_desktop, outlook_web, outlook_mobile),
    *(apple_mail, yahoo, yahoo_ios, proton),
]
_PLAIN = [outlook_plain, thunderbird, thunderbird_below, thunderbird_html_below]

CLIENTS = {
    **{client.__name__: client for client in (*_WITH_HTML, *_PLAIN)},
    **{f"{client.__name__} in HTML alone": html_alone(client) for client in _WITH_HTML},
    "German": above(
        "\nVon meinem iPhone gesendet\n\nAm Mo., 4. Jan. 2027 um 12:00 Uhr schrieb Spyhop <\n"
        "spyhop@localhost>:\n"
    ),
    "French": above("\nEnvoyé depuis mon mobile\nLe 4 janv. 2027 à 12:00, Spyhop a écrit\u00a0:"),
    "Spanish": above("Enviado desde mi móvil\n\nEl lun, 4 ene 2027, 12:00, Spyhop escribió:"),
    "Italian": above("Il giorno lun 4 gen 2027 alle 12:00 Spyhop ha scritto:"),
    "Dutch": above("Op ma 4 jan 2027 om 12:00 schreef Spyhop <spyhop@localhost>:"),
    "Portuguese": above("Em seg., 4 de jan. de 2027 às 12:00, Spyhop escreveu:"),
    "Swedish": above("4 jan. 2027 kl. 12:00 skrev Spyhop <spyhop@localhost>:"),
    "Norwegian": above("4. jan. 2027 kl. 12:00 skrev Spyhop <spyhop@localhost>:"),
    "Russian": above("4 янв. 2027, 12:00, Spyhop написал:"),
    "Chinese": above("在 2027-01-04 12:00:00\uff0cSpyhop 写道\uff1a", rewrapped),
    "a date and an address": above("2027-01-04 12:00 GMT Spyhop <spyhop@localhost>:"),
    "German fields": above_fields("Von", "Gesendet", "An", "Betreff"),
    "French fields": above_fields("De", "Envoyé", "À", "Objet", colon=" : "),
    "Chinese fields": above_fields("发件人", "发送时间", "收件人", "主题", colon="\uff1a"),
    # Shapes that no list of apps holds.
    "no mark at all": above("", rewrapped),
    "bars": above("Spyhop said", lambda letter: rewrapped(letter, "| ")),
    "initials": above("", lambda letter: rewrapped(letter, "S> ")),
    "indented": above("\nYou wrote", lambda letter: rewrapped(letter, "\t")),
    "a day first": above("4. 1. 2027 v 12.00, Spyhop kirjoitti näin", rewrapped),
    "a short date": above("2. 1. 27, Spyhop"),
    "a date with no time": above("3. Januar 2027, Spyhop"),
    "a year first": above("2027\u5e741\u67084\u65e5(\u6708) 12:00 Spyhop", rewrapped),
    "a bare number first": above("\n1/4/27, 12:00, Spyhop:"),
    "a boxed quote": above(",----[ Spyhop ]", lambda letter: quoted(letter, "| ")),
    "glued on": lambda letter, typed: letter.reply_with(f"{typed}\n-- Spyhop -- {letter.text}"),
    "an unmarked div": in_html("<div><i>Spyhop, earlier</i></div><div class=old>{}</div>"),
    "a table": in_html("<table><tr><td style='border-left:2px solid'>{}</td></tr></table>"),
    "nothing quoted": lambda letter, typed: letter.reply_with(typed),
}
