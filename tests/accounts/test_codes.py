"""Every way in by a mailed code, with the limits on, from a new browser and from a guest's."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from html import unescape

import pytest
from allauth.account.models import EmailAddress
from anymail.exceptions import AnymailAPIError
from django.contrib.auth import base_user
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.db import connection
from django.test import Client

from accounts.credentials import issue_sign_in_link
from accounts.models import MailedCode, Player
from accounts.sign_in import apply_code, code_views
from tests.factories import PlayerFactory

PASSWORD, ADDRESS = "tall ships at sea", "dot@example.org"
SIGN_UP, SIGN_IN = "/accounts/signup/", "/accounts/login/"
BY_CODE, RESET = "/accounts/login/code/", "/accounts/password/reset/"
# The fields of both forms: a guest's, and anyone else's.
DOT = {"username": "Dot", "password1": PASSWORD, "name": "Dot", "password": PASSWORD}
DOT |= {"email": ADDRESS}


class Browser(Client):
    """Follows redirects, and sends a form to the page that it is on."""

    guest = None

    def send(self, path=None, **form):
        self.page = self.post(path or self.here, form, follow=True)
        asked = self.page.request
        self.here = f"{asked['PATH_INFO']}?{asked.get('QUERY_STRING', '')}"
        return " ".join(unescape(self.page.text).split())

    def play(self):
        self.table = self.post("/games/free-willy/play/").url
        self.guest = self.player
        return self

    @property
    def player(self):
        return Player.objects.filter(pk=self.get("/healthz").wsgi_request.user.pk).first()


def mailed_code(number=-1):
    return re.search(r"[A-Z]{4}-[A-Z]{4}", mail.outbox[number].body)[0]


def accounts():
    return list(Player.objects.values()), list(EmailAddress.objects.values())


@pytest.fixture(autouse=True)
def _limits_on(settings):
    settings.SPYHOP_RATE_LIMIT = True


@pytest.fixture(params=["new", "guest"])
def device(request, db):
    return Browser().play() if request.param == "guest" else Browser()


@pytest.fixture
def guest(db):
    return Browser().play()


@pytest.fixture
def owner(db):
    player = PlayerFactory(username="Olive", email="olive@example.org")
    player.set_password("olive's own words")
    player.save()
    return player


@pytest.mark.parametrize("path", [BY_CODE, RESET, SIGN_UP])
def test_a_code_leads_into_the_addresss_account_and_on_to_the_page_wanted(device, owner, path):
    device.send(f"{path}?next=/ratings/", **DOT | {"email": "Olive@Example.org"})
    device.send(code=f" {mailed_code().lower().replace('-', chr(0x2013))} ")
    if path == RESET:
        device.send(password1=PASSWORD, password2=PASSWORD)

    assert (device.player, device.here) == (owner, "/ratings/?")
    assert device.player.username == "Olive"
    assert device.player.check_password(PASSWORD) == (path == RESET)
    assert not MailedCode.objects.exists()


@pytest.mark.parametrize("way", ["password", "code", "link"])
def test_a_guest_who_signs_in_to_an_account_can_switch_back(guest, owner, way):
    if way == "password":
        page = guest.send(SIGN_IN, login="olive", password="olive's own words")
    elif way == "code":
        guest.send(BY_CODE, email=owner.email)
        page = guest.send(code=mailed_code())
    else:
        page = guest.send(issue_sign_in_link(owner))
    assert guest.player == owner
    assert "stay with that guest" in page and f"Switch to {guest.guest}" in page

    guest.send("/accounts/logout/")
    page = guest.send("/accounts/guest/", guest=guest.guest.pk)

    assert guest.player == guest.guest and guest.table in page


@pytest.mark.parametrize("way", ["signing out", "forgetting", "another browser", "keeping"])
def test_there_is_no_way_back_to_a_guest_after(guest, owner, way):
    number, cookie = guest.guest.pk, guest.cookies["guests"].value
    if way == "signing out":
        guest.send("/accounts/logout/")
    elif way == "forgetting":
        guest.send(issue_sign_in_link(owner))
        guest.send("/accounts/guest/", forget=number)
    elif way == "another browser":
        guest = Browser()
        guest.cookies["guests"] = f"{number}-{'0' * 32}.x.{'9' * 30}-"
    else:
        guest.send(SIGN_UP, **DOT)
        guest.send(code=mailed_code())
        guest = Browser()
        guest.cookies["guests"] = cookie

    guest.send("/accounts/guest/", guest=number)

    assert guest.player in (None, owner)


def test_keeping_an_account_changes_nothing_until_the_code_however_often_it_is_sent(guest):
    before, cookies, statuses = accounts(), deepcopy(guest.cookies), []

    for _ in range(5):
        # As when the answer never arrives.
        guest.cookies = deepcopy(cookies)
        statuses.append(guest.post(SIGN_UP, DOT).status_code)

    assert statuses == [302, 302, 302, 429, 429]
    assert (accounts(), guest.player) == (before, guest.guest)
    assert "type that code" in guest.get(SIGN_UP).text
    for _ in range(2):
        guest.cookies = deepcopy(cookies)
        page = guest.send("/accounts/confirm-email/", code=mailed_code(0))
        assert guest.table in page
    kept = guest.player
    assert (kept, kept.username, kept.email, kept.is_guest) == (guest.guest, "Dot", ADDRESS, False)
    assert kept.check_password(PASSWORD)


def test_a_fault_halfway_through_keeping_leaves_the_guest_as_they_were(guest, monkeypatch):
    guest.send(SIGN_UP, **DOT)
    before, set_password = accounts(), apply_code._set_password

    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(apply_code, "_set_password", lambda *given: [set_password(*given), 1 / 0])
        guest.send(code=mailed_code())

    assert (accounts(), guest.player) == (before, guest.guest)
    guest.send(code=mailed_code())
    assert not guest.player.is_guest


def test_a_guest_can_mail_only_a_few_addresses_a_minute(guest):
    sent = [guest.post(SIGN_UP, DOT | {"email": f"{n}@example.org"}) for n in range(4)]

    assert [answer.status_code for answer in sent] == [302, 302, 302, 429]
    assert sent[-1]["Retry-After"] == "60" and "Keep it" in sent[-1].text


@pytest.mark.parametrize("path", [SIGN_UP, BY_CODE, RESET])
@pytest.mark.parametrize("error", [ConnectionRefusedError(), AnymailAPIError("No key")])
def test_when_mail_cannot_be_sent_the_form_says_only_that(device, monkeypatch, caplog, path, error):
    def refuse(*_):
        raise error

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    before = accounts()

    page = device.send(path, **DOT)

    assert "could not be sent" in page and "have mailed" not in page and ADDRESS in page
    assert (accounts(), device.player, device.here) == (before, device.guest, f"{path}?")
    assert caplog.records[-1].exc_info[1] is error


@pytest.mark.parametrize("path", [SIGN_UP, BY_CODE, RESET])
def test_asking_too_often_for_a_new_code_leaves_the_last_one_working(device, owner, path):
    device.send(path, **DOT | {"email": ADDRESS if path == SIGN_UP else owner.email})

    while "Wait a minute" not in (page := device.send(action="resend")):
        assert "mailed you again" in page

    assert len(mail.outbox) == (5 if path == RESET else 3)
    assert 'name="code"' in page and "mailed you again" not in page
    assert "Check your mail" not in device.send(code=mailed_code())


@pytest.mark.parametrize("path", [SIGN_UP, BY_CODE, RESET])
@pytest.mark.parametrize("spoiled_by", ["wrong codes", "time"])
def test_a_spoiled_code_is_replaced_on_the_same_page(device, owner, days, path, spoiled_by):
    device.send(path, **DOT | {"email": ADDRESS if path == SIGN_UP else owner.email})
    if spoiled_by == "time":
        days.skip(16 * 60)
    else:
        assert "not the code" in device.send(code="no")
        device.send(code="nö")
        assert "three times" in device.send(code="no")

    page = device.send(code=mailed_code())

    assert "no longer works" in page and device.player == device.guest
    device.send(action="resend")
    device.send(code=mailed_code())
    assert "Choose a new password" in device.page.text or not device.player.is_guest


def test_a_code_works_only_in_the_browser_that_asked_and_a_reset_needs_it(device, owner):
    asking = Browser()
    asking.send(RESET, email=owner.email)
    new_password = {"password1": PASSWORD, "password2": PASSWORD}

    assert "only in the browser" in device.send(asking.here, code=mailed_code())
    device.send(f"{RESET}complete/", **new_password)
    assert "Check your mail" in asking.send(f"{RESET}complete/", **new_password)

    assert (device.player, asking.player) == (device.guest, None)
    assert not Player.objects.get(pk=owner.pk).check_password(PASSWORD)


@pytest.mark.parametrize("login", ["dot", ADDRESS])
@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_signing_in_before_confirming_leads_to_the_code(device, login, is_elsewhere):
    device.send(SIGN_UP, **DOT)
    second = Browser() if is_elsewhere else device
    assert "not correct" in second.send(SIGN_IN, login=login, password="a wrong guess")

    page = second.send(SIGN_IN, login=login, password=PASSWORD)

    assert "not confirmed yet" in page and len(mail.outbox) == 1 + is_elsewhere
    second.send(code=mailed_code())
    assert second.player == Player.objects.get(username="Dot", email=ADDRESS, is_guest=False)
    assert device.guest in (None, second.player)
    assert second.player.check_password(PASSWORD) and not MailedCode.objects.exists()


def test_a_code_finishes_a_sign_up_from_another_browser_but_drops_its_password(device):
    Browser().send(SIGN_UP, **DOT)
    device.send(BY_CODE, email=ADDRESS)

    assert "choose your password again" in device.send(code=mailed_code())

    assert (device.player.username, device.player.has_usable_password()) == ("Dot", False)
    device.send(password1="another sea", password2="another sea")
    assert device.player.check_password("another sea") and device.player != device.guest


@pytest.mark.parametrize("way", ["password", "password and a new code", BY_CODE, RESET])
def test_a_sign_up_that_is_finished_at_someone_elses_browser_leaves_their_guest_alone(guest, way):
    Browser().send(SIGN_UP, **DOT)
    Player.objects.update(is_staff=True)
    theirs = Player.objects.values().get()
    if way in (BY_CODE, RESET):
        guest.send(way, email=ADDRESS)
    else:
        guest.send(SIGN_IN, login="Dot", password=PASSWORD)
    if way == "password and a new code":
        guest.send(action="resend")

    guest.send(code=mailed_code())

    assert Player.objects.values().get(pk=guest.guest.pk) == theirs
    assert not Player.objects.get(username="Dot", email=ADDRESS).is_staff
    assert f"Switch to {guest.guest}" in guest.get("/").text or guest.player == guest.guest


def test_someone_who_signs_up_and_plays_before_confirming_keeps_those_matches(db):
    browser = Browser()
    browser.send(SIGN_UP, **DOT)
    browser.play()
    Browser().send(SIGN_IN, login="Dot", password=PASSWORD)
    browser.send("/accounts/confirm-email/", action="resend")

    browser.send(code=mailed_code())

    assert (browser.player, browser.player.username) == (browser.guest, "Dot")


def test_the_right_password_before_confirming_can_be_typed_again_and_again(device):
    device.send(SIGN_UP, **DOT)

    for _ in range(7):
        assert "not confirmed yet" in device.send(SIGN_IN, login="Dot", password=PASSWORD)


def test_signing_up_with_each_guess_gives_no_more_guesses_at_a_password(owner, days):
    for number in range(6):
        browser, guess = Browser(), f"{PASSWORD} {number}"
        browser.send(SIGN_UP, **DOT | {"email": owner.email, "password1": guess})
        browser.send(SIGN_IN, login=owner.email, password=guess)
        days.skip(30)

    assert "too many wrong passwords" in browser.page.text


def test_a_namesakes_new_codes_do_not_crowd_out_a_right_password(device):
    device.send(SIGN_UP, **DOT)
    namesake = Browser()
    namesake.send(SIGN_UP, **DOT | {"email": "other@example.org", "password1": "another sea"})
    for _ in range(2):
        namesake.send(action="resend")

    page = Browser().send(SIGN_IN, login="Dot", password=PASSWORD)

    assert "not confirmed yet" in page and ADDRESS in page


@pytest.mark.parametrize("page", ["/accounts/password/change/", "/admin/password_change/"])
def test_a_confirmed_reset_does_not_outlive_a_change_of_password(owner, page):
    Player.objects.update(is_staff=True)
    resetting, changing = Browser(), Browser()
    resetting.send(RESET, email=owner.email)
    resetting.send(code=mailed_code())
    changing.force_login(owner)
    form = dict.fromkeys(("oldpassword", "old_password"), "olive's own words")
    form |= dict.fromkeys(("password1", "password2", "new_password1", "new_password2"), PASSWORD)
    changing.send(page, **form)

    resetting.send(password1="another sea", password2="another sea")

    assert resetting.player is None and changing.player.check_password(PASSWORD)


def test_a_reset_cancels_the_accounts_other_codes(owner):
    resetting, other = Browser(), Browser()
    resetting.send(RESET, email=owner.email)
    resetting.send(code=mailed_code())
    other.send(RESET, email=owner.email)

    resetting.send(password1=PASSWORD, password2=PASSWORD)

    assert not MailedCode.objects.exists()


def test_an_abandoned_sign_up_is_soon_shown_only_to_the_guest_whose_it_is(device, days):
    device.send(SIGN_UP, **DOT)
    assert ADDRESS in device.get(SIGN_UP).text
    days.skip(16 * 60)

    pages = [device.get(SIGN_UP).text, device.play().get(SIGN_UP).text]

    is_guests = MailedCode.objects.get().player is not None
    assert {(ADDRESS in page, 'value="Dot"' in page) for page in pages} == {(is_guests, is_guests)}
    assert ADDRESS not in device.get("/accounts/confirm-email/").text


@pytest.mark.parametrize("as_whom", ["an account", "another guest"])
def test_the_sign_out_page_names_the_remembered_guests_and_can_forget_them(guest, owner, as_whom):
    first = guest.guest
    guest.send(issue_sign_in_link(owner))
    if as_whom == "another guest":
        guest.send("/accounts/logout/")
        guest.play()
    page = guest.get("/accounts/logout/").text
    assert str(first) in page and 'name="forget_guests"' in page

    guest.send("/accounts/logout/", forget_guests="")
    guest.send("/accounts/guest/", guest=first.pk)

    assert guest.player is None


def test_a_guest_who_mistypes_their_address_is_not_handed_to_its_owner(guest):
    guest.send(SIGN_UP, **DOT)
    stranger = Browser()

    stranger.send(BY_CODE, email=ADDRESS)
    assert "no player has it" in mail.outbox[-1].body
    stranger.send(code=mailed_code(0))
    stranger.send(SIGN_UP, **DOT | {"username": "Stranger"})
    stranger.send(code=mailed_code())

    assert stranger.player != guest.player == guest.guest and guest.player.is_guest


def test_a_name_that_is_taken_before_the_code_is_typed_gets_a_number(device):
    device.send(SIGN_UP, **DOT)
    PlayerFactory(username="dot")

    assert "so you are Dot 2" in device.send(code=mailed_code())


def test_the_pages_do_not_tell_whether_an_address_has_an_account(owner):
    for path in (SIGN_UP, BY_CODE, RESET):
        addresses = (owner.email, f"nobody{len(mail.outbox)}@example.org")
        pages = [Browser().send(path, **DOT | {"email": a}).replace(a, "") for a in addresses]

        assert len({re.sub(r'value="\w{64}"', "", page) for page in pages}) == 1
    assert "no player has it" in mail.outbox[-1].body


def test_an_address_changes_with_its_code_unless_another_account_has_it(owner):
    browser, other = Browser(), PlayerFactory()
    browser.force_login(owner)
    before = accounts()

    assert "your address already" in browser.send("/accounts/email/", email=owner.email)
    browser.send(email=other.email)
    assert "belongs to another account" in browser.send(code=mailed_code())
    assert accounts() == before
    browser.send(email=ADDRESS)
    browser.send(code=mailed_code())

    assert browser.player.email == owner.emailaddress_set.get(verified=True).email == ADDRESS


def test_accounts_that_an_earlier_release_left_unconfirmed_can_be_got_into(device, owner):
    EmailAddress.objects.update(verified=False)
    half_kept = Player.objects.create_user("Halfway", password=PASSWORD, is_guest=True)

    device.send(SIGN_IN, login="olive", password="olive's own words")
    assert device.player == device.guest
    device.send(code=mailed_code())
    assert device.player == owner and EmailAddress.objects.get().verified

    device.send(SIGN_IN, login="halfway", password=PASSWORD)
    assert device.player == half_kept


def test_too_many_wrong_passwords_leave_the_way_by_code_and_a_reset_lifts_the_limit(device, owner):
    for number in range(6):
        answer = device.post(SIGN_IN, {"login": "OLIVE", "password": "no"}, HTTP_HOST=f"h{number}")
    assert answer.status_code == 429 and "Mail me a code instead" in answer.text

    device.send(RESET, email=owner.email)
    device.send(code=mailed_code())
    device.send(password1=PASSWORD, password2=PASSWORD)

    assert Client().post(SIGN_IN, {"login": "olive", "password": PASSWORD}).status_code == 302


def test_no_transaction_is_open_while_a_password_is_hashed_or_mail_is_sent(
    real_commits, monkeypatch
):
    in_transaction = []

    def watch(holder, name):
        real = getattr(holder, name)

        def watched(*given):
            if given[0] is not None:
                in_transaction.append(connection.in_atomic_block)
            return real(*given)

        monkeypatch.setattr(holder, name, watched)

    watch(EmailBackend, "send_messages")
    for module in (code_views, apply_code, base_user):
        watch(module, "make_password")
    browser = Browser().play()

    browser.send(SIGN_UP, **DOT)
    browser.send(code=mailed_code())
    browser.send(RESET, email=ADDRESS)
    browser.send(code=mailed_code())
    browser.send(password1="another sea", password2="another sea")

    assert in_transaction == [False] * 4


def test_a_guest_who_sends_each_form_many_times_at_once_ends_up_kept_and_signed_in(real_commits):
    guest = Browser().play()

    def press(path, form):
        tab = Client()
        tab.cookies = deepcopy(guest.cookies)
        try:
            return tab.post(path, form).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(press, [SIGN_UP] * 3, [DOT] * 3)) == {302}
        forms = [{"code": mailed_code(0)}] * 3
        assert set(pool.map(press, ["/accounts/confirm-email/"] * 3, forms)) == {302}

    assert (guest.player, guest.player.is_guest) == (guest.guest, False)
