"""Bad input against a room of the test's own, on loopback."""

import json
import re
import socket
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from random import Random
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import websocket

from harness import wait_until
from harness.tablet import Dismissed, MailTablet, play_to_the_end
from vichinghi_lab.room import addresses, desk, guards, room
from vichinghi_lab.room.server import EVERYWHERE
from vichinghi_lab.room.teacher import open_panel


def fetch(port, path, method="GET", body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request(method, path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def test_the_room_serves_its_own_files_and_nothing_else(school):
    school.playing(1)
    port = school.server.port
    page = fetch(port, "/")
    assert page.text == fetch(port, "/123456").text and school.server.room.code not in page.text
    assert "default-src 'none'" in page.getheader("Content-Security-Policy")
    assert "unsafe" not in page.getheader("Content-Security-Policy")
    own = set(re.findall(r"/files/\w+\.\w+", page.text))
    assert len(own) == 5
    assert all("immutable" in fetch(port, path).getheader("Cache-Control") for path in own)
    log = school.server.room.log.path.name.replace(" ", "%20")
    for path in (f"/vichinghi-rooms/{log}", "/files/../__init__.py", "/files/base.css", "/files/", "/desk"):
        assert (fetch(port, path).status, fetch(port, path).text) == (404, "")
    assert fetch(port, "/desk", "POST").status == 404


@pytest.mark.parametrize("origin", ["http://other.invalid", "null", "http://127.0.0.1:1"])
def test_a_socket_from_another_site_is_refused(school, origin):
    school.open()
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        school.connect(origin=origin)


@pytest.mark.usefixtures("either_wire")
def test_wrong_codes_are_limited_without_locking_out_the_class_behind_that_address(school, monkeypatch):
    monkeypatch.setattr(guards, "WRONG_CODES_A_SECOND", 0)
    school.open()
    seated = school.join()
    code = seated.code
    for attempt in range(guards.WRONG_CODES):
        if attempt == 90:  # three slips for each of thirty pupils
            school.join(code=code)
        with pytest.raises(Dismissed, match="wrong_code"):
            school.join(code="000000", key="è")
    for guess in ("000001", code):  # the same answer for both, or the limit would stop no guessing
        with pytest.raises(Dismissed, match="slow_down"):
            school.join(code=guess)
    assert school.join().name in school.room.pupils
    assert school.join(token=seated.token).name == seated.name


def test_an_allowance_comes_back_at_its_rate_and_no_further_than_its_burst():
    clock = SimpleNamespace(now=0.0)
    allowance = guards.Allowance(3, 0.5, lambda: clock.now)
    for clock.now, allowed in ((0, 3), (1, 0), (2, 1), (1000, 3)):
        assert sum(allowance.spend() for _ in range(10)) == allowed


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("{", "malformed"),
        ("[]", "malformed"),
        ("[" * 2000, "malformed"),
        ('{"move": ["go"]}', "malformed"),
        ('{"move": "start"}', "malformed"),
        ('{"move": "answer", "typed": 3}', "malformed"),
        (json.dumps({"move": "ping", "more": "x" * guards.MAX_MESSAGE}), "too big|status 400"),
    ],
    ids=range(7),
)
@pytest.mark.usefixtures("either_wire")
def test_a_malformed_page_is_dropped_with_a_reason_while_the_others_play_on(school, message, reason):
    good, bad = school.playing(2)
    with pytest.raises(Dismissed, match=reason):
        bad.socket.send(message)
        bad.until(lambda _: False)
    assert good.send(move="go")["phase"] == "searching"


def test_no_value_in_a_move_breaks_a_table(school):
    (pupil,) = school.playing(1, assisted=False, timed=False)
    pupil.send(move="go")
    before, rng = pupil.state["players"], Random(1)
    odd = [None, True, -1, 1.5, 10**30, "", "\ud800", [], [[]], {}, [-1, 999], [None], float("nan")]
    for _ in range(100):
        move = {"move": rng.choice(["board", "take_down"]), "cards": rng.choice(odd), "row": rng.choice(odd)}
        assert pupil.send(**move)["kind"] == "refusal"
    assert pupil.state["players"] == before


@pytest.mark.usefixtures("either_wire")
def test_a_flooding_page_is_dropped_with_a_reason_while_the_others_play_on(school, monkeypatch):
    monkeypatch.setattr(guards, "MESSAGES_A_SECOND", 0)
    good, bad = school.playing(2)
    with suppress(websocket.WebSocketException, OSError):
        for _ in range(guards.MESSAGE_BURST):
            bad.post(move="ping")
    with pytest.raises(Dismissed, match="flood"):
        bad.until(lambda _: False)
    assert good.send(move="go")["phase"] == "searching"


def test_a_socket_must_first_say_hello_and_soon(school, monkeypatch):
    school.open()
    rude = school.connect()
    with pytest.raises(Dismissed, match="malformed"):
        rude.send(move="go")
    monkeypatch.setattr(guards, "PATIENCE", 0.1)
    with pytest.raises(Dismissed, match="silent"):
        school.connect().until(lambda _: False)


@pytest.mark.parametrize(
    ("limit", "most"), [("MAX_STRANGERS_AT_AN_ADDRESS", 3), ("MAX_STRANGERS", 3), ("MAX_CONNECTIONS", 8)]
)
def test_idle_connections_are_limited_while_pupils_play_on(school, monkeypatch, limit, most):
    monkeypatch.setattr(guards, limit, most)
    tablets = school.playing(5)
    with ExitStack() as stack:
        address = ("127.0.0.1", school.server.port)
        *_, last = (stack.enter_context(socket.create_connection(address, timeout=10)) for _ in range(4))
        assert last.recv(1) == b""
        assert tablets[0].send(move="go")["phase"] == "searching"
    wait_until(lambda: all(stream.closed() for stream in list(school.server.doorman.strangers)))
    assert school.join().state


def test_a_page_that_reads_nothing_is_dropped_before_it_fills_the_memory(school, monkeypatch):
    monkeypatch.setattr(guards, "MAX_BACKLOG", 2)
    good, stuck = school.playing(2, timed=False)
    pupil = school.server.room.pupils[stuck.name]
    pupil.link._wire.stream.writing = lambda: True
    for _ in range(3):
        assert good.step()
    assert school.server.call(lambda: pupil.link) is None
    assert school.join(token=stuck.token).state["seat"] == 1


def mail(school, errand, body="", box=""):
    port = school.server.port
    return fetch(port, f"/mail/{errand}", "POST", body, Origin=f"http://127.0.0.1:{port}", Authorization=box)


def mailbox(school, **hello):
    """One that nobody collects from."""
    hello = {"move": "hello", "key": school.server.room.key, **hello}
    return json.loads(mail(school, "open", json.dumps(hello)).text)["box"]


def test_a_tablet_with_no_socket_plays_beside_one_that_has_and_hears_why_it_must_go(school):
    school.open(seats=2, timed=False)
    one = school.join()
    school.tablet = MailTablet
    two = school.join()
    school.room.start()
    play_to_the_end([one, two])
    again = school.join(token=two.token)
    with pytest.raises(Dismissed, match="other_tab"):
        two.until(lambda _: False)
    school.room.close()
    with pytest.raises(Dismissed, match="closed"):
        again.until(lambda _: False)


def test_mail_wants_our_origin_a_hello_and_then_its_mailboxs_key(school):
    school.open()
    hello = json.dumps({"move": "hello", "key": school.server.room.key})
    for origin in ({}, {"Origin": "null"}, {"Origin": "http://other.invalid"}):
        assert fetch(school.server.port, "/mail/open", "POST", hello, **origin).status == 403
    assert json.loads(mail(school, "open", '{"move": "go"}').text)["dismissed"] == "malformed"
    assert not school.room.pupils and not school.server.door.visits
    box = mailbox(school)
    assert [mail(school, "send", '{"move": "ping"}', key).status for key in ("", "x", box)] == [410, 410, 204]


def test_a_mailbox_that_is_not_emptied_is_dropped_when_it_fills_or_after_a_while(school, monkeypatch):
    school.open()
    monkeypatch.setattr(guards, "MAX_BACKLOG", 3)
    box = mailbox(school)
    assert [mail(school, "send", '{"move": "ping"}', box).status for _ in range(5)] == [204] * 4 + [410]
    monkeypatch.setattr(guards, "PATIENCE", 0.1)
    mailbox(school)
    wait_until(lambda: not school.server.door.visits)
    assert (school.press()["state"]["count"], len(school.room.pupils)) == (0, 2)


def test_mailboxes_are_limited_at_no_cost_to_a_pupil_who_is_there(school, monkeypatch):
    school.tablet = MailTablet
    good, other = school.playing(2, timed=False)
    monkeypatch.setattr(guards, "MAX_CONNECTIONS", 8)
    for _ in range(20):
        mailbox(school, token=other.token)
    assert len(school.server.door.visits) <= 8
    assert good.send(move="go")["phase"] == "searching"


def test_the_panel_says_what_to_check_when_nobody_has_come(school):
    school.open()
    assert not school.press()["state"]["lonely"]
    school.server.opened -= desk.LONELY_AFTER
    assert school.press()["state"]["lonely"]
    school.join()
    assert not school.press()["state"]["lonely"]


def test_a_full_room_says_so(school, monkeypatch):
    monkeypatch.setattr(room, "MAX_PUPILS", 2)
    school.playing(2)
    with pytest.raises(Dismissed, match="full"):
        school.join()


def test_the_panels_own_port_wants_its_secret_its_origin_and_its_host(school):
    school.open()
    panel = urlsplit(open_panel(school.server, school.desk, "en"))
    right = {"Authorization": panel.fragment, "Origin": f"http://{panel.netloc}"}
    elsewhere = {"Host": "other.invalid", "Origin": "http://other.invalid"}
    assert panel.hostname == "127.0.0.1" and panel.fragment not in fetch(panel.port, "/").text
    for wrong in ({"Authorization": ""}, {"Origin": "http://other.invalid"}, elsewhere):
        assert fetch(panel.port, "/desk", "POST", '{"do": "start"}', **{**right, **wrong}).status == 403
    assert not json.loads(fetch(panel.port, "/desk", "POST", "{}", **right).text)["state"]["started"]


def interfaces(monkeypatch, **named):
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


def test_the_likeliest_address_is_shown_and_the_teacher_can_choose_another(school, monkeypatch):
    school.open()
    school.server.host = EVERYWHERE  # only what it advertises changes: it still listens on loopback
    made_up = {"lo": "127.0.0.1", "eth1": "169.254.3.3", "docker0": "172.17.0.1", "wlan0": "192.168.1.23"}
    interfaces(monkeypatch, **made_up, six=("fe80::1", 0, 2))
    join = school.press()["state"]["join"]
    assert [ip for ip, _ in join["addresses"]] == ["192.168.1.23", "172.17.0.1", "169.254.3.3"]
    assert school.room.join_url.startswith(f"http://192.168.1.23:{join['port']}/{join['code']}")
    chosen = school.press("address", address="172.17.0.1")["state"]["join"]
    assert chosen["site"].startswith("172.17.0.1:") and chosen["qr"] != join["qr"]


@pytest.mark.parametrize(
    ("name", "ip", "is_hotspot"),
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", True),
        ("Scheda virtuale Wi-Fi Direct Microsoft", "192.168.137.1", True),
        ("bridge100", "192.168.2.1", True),
        ("wlp2s0", "10.42.0.1", True),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "169.254.7.7", False),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.137.1", False),
        ("bridge100", "192.168.64.1", False),
        ("cni0", "10.42.0.1", False),
    ],
)
def test_a_laptops_own_hotspot_comes_first_and_a_virtual_machine_does_not(monkeypatch, name, ip, is_hotspot):
    interfaces(monkeypatch, eth0="10.1.1.9", **{name: ip})
    assert addresses.discover()[0].ip == (ip if is_hotspot else "10.1.1.9")


def test_a_computer_on_no_network_says_so(school, monkeypatch):
    school.open()
    school.server.host = EVERYWHERE
    interfaces(monkeypatch, lo="127.0.0.1")
    assert "no network" in school.press()["state"]["notices"][0][1]


def test_a_given_host_is_the_only_one_bound_and_shown(school, monkeypatch):
    interfaces(monkeypatch, wlan0="192.168.1.23")
    school.open()
    assert [each.getsockname()[0] for each in school.server.doorman._sockets.values()] == ["127.0.0.1"]
    assert school.press()["state"]["join"]["addresses"] == [["127.0.0.1", ""]]


def test_the_pupils_page_needs_no_container_query_which_older_ipads_lack(school):
    school.open()
    port = school.server.port
    sheet = fetch(port, re.search(r"/files/\w+\.css", fetch(port, "/").text)[0]).text
    assert ".vt-pack" in sheet and not re.search(r"@container|\dcq[whib]", sheet)
