"""Headers and bodies, as mail apps send them."""

from base64 import b64encode

import pytest

from games.mail.parsing.mime import PLAIN, Mail, same_address

CHARSETS = [
    ("utf-8", "utf-8", "Grüße"),
    (None, "utf-8", "Grüße"),
    ("unknown-8bit", "utf-8", "Grüße"),
    ("utf-16", "utf-16", "Grüße"),
    ("utf-32", "utf-32", "Grüße"),
    ("us-ascii", "cp1252", "Grüße"),
    ("ISO-8859-1", "cp1252", "It\u2019s 5 €"),
    ("iso-8859-9", "cp1254", "\u201cğ\u201d"),
    ("windows-874", "cp874", "สวัสดี"),
    ("iso-8859-8-i", "iso8859-8", "שלום"),
    ("gb2312", "gbk", "你好 們"),
    ("ks_c_5601-1987", "cp949", "안녕 똠"),
    ("shift_jis", "cp932", "こんにちは ①"),
    ("iso-2022-jp", "iso2022_jp", "こんにちは"),
    ("x-mac-roman", "mac-roman", "Grüße"),
]


@pytest.mark.parametrize(("label", "encoding", "text"), CHARSETS)
def test_a_charset_label_means_what_it_means_to_a_browser(label, encoding, text):
    data = b64encode(text.encode(encoding)).decode()
    mail = Mail(
        f"Subject: Zoë: =?{label or 'utf-8'}?B?{data}?=\r\nContent-Transfer-Encoding: base64\r\n"
        f"Content-Type: text/plain{f'; charset={label}' if label else ''}\r\n\r\n{data}".encode()
    )

    assert (mail.texts(PLAIN), mail.words("Subject")) == ([(PLAIN, text)], f"Zoë: {text}")


SENDERS = {
    "ana@example.com <ana@example.com>": ("", "ana@example.com"),
    "Berg, Ana <Ana@example.com>": ("Berg, Ana", "ana@example.com"),
    "Ana [home]: <ana@example.com>": ("Ana [home]:", "ana@example.com"),
    '"Ana <3" <ana@example.com> (phone)': ("Ana <3", "ana@example.com"),
    "ana@example.com (Ana)": ("Ana", "ana@example.com"),
    "ana@example.com <other@example.org>": ("", "other@example.org"),
    "other@example.org, Ana <ana@example.com>": ("", ""),
    "<other@example.org>, <ana@example.com>": ("", ""),
}


def test_the_sender_is_the_one_address_however_the_name_is_written():
    assert {text: Mail(f"From: {text}\n\n".encode()).sender for text in SENDERS} == SENDERS


def test_addresses_are_compared_in_unicode():
    assert same_address("Oma@bu\u0308cher.example", "oma@XN--bcher-kva.example")
    assert same_address("oma@straße.example", "oma@xn--strae-oqa.example")
    assert not same_address("oma@bucher.example", "oma@xn--bcher-kva.example")
