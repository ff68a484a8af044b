"""Which addresses are taken, and what a name can do in a chat. Nothing is posted here."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lucie.notifications import Addresses
from lucie.notifications.chats import body_for, plain
from lucie.notifications.messages import Message
from lucie.web import Settings
from lucie_protocol import RefusedError

ADDRESSES = Addresses(Settings(notify_origins=("HTTPS://Chat.Example:443/hooks",)).notify_origins)


@pytest.mark.parametrize(
    ("url", "service"),
    [
        ("https://discord.com/api/webhooks/12/a-B_c", "discord"),
        ("HTTPS://PTB.DiscordApp.com:443/api/v10/webhooks/12/abc?thread_id=3", "discord"),
        ("https://hooks.slack.com/services/T1/B2/x3", "slack"),
        ("https://chat.example/hooks/abc", "other"),
    ],
)
def test_a_chat_is_known_by_host_and_path(url, service):
    assert ADDRESSES.chat_service(url) == service


@pytest.mark.parametrize(
    "url",
    [
        "https://fcm.googleapis.com/fcm/send/abc",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/abc",
        "https://wns2-par02p.notify.windows.com/w/?token=abc",
    ],
)
def test_each_browsers_push_service_is_taken_but_is_no_chat(url):
    ADDRESSES.require_push_service(url)
    with pytest.raises(RefusedError):
        ADDRESSES.chat_service(url)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com.other.example/api/webhooks/1/a",
        "https://discord.com@other.example/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users/me",
        "https://discord.com/channels/1/2",
        "https://hooks.slack.com/triggers/T1/2/x",
        "https://fcm.googleapis.com.other.example/a",
        "https://notpush.apple.com/a",
        "http://chat.example/hooks/abc",
        "https://[bad/",
        "https://discord.com/api/webhooks/1/a\nb",
    ],
)
def test_any_other_address_is_refused(url):
    for check in (ADDRESSES.chat_service, ADDRESSES.require_push_service):
        with pytest.raises(RefusedError):
            check(url)


@pytest.mark.parametrize("origin", ["http://chat.example", "*", "null", "chat"])
def test_another_origin_must_be_https_or_on_this_computer(origin):
    with pytest.raises(ValueError, match=r"https"):
        Settings(notify_origins=(origin,))


PIECES = [
    "@everyone",
    "<!here>",
    "<@1>",
    "**",
    "_",
    "~~",
    "||",
    "`",
    "[a](b)",
    "http://",
    "a.gg/",
    "。",
    ":x:",
    "#",
    "\\",
    "&lt;",
    " ",
    "b",
]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.sampled_from(["discord", "slack"]))
def test_a_name_cannot_mention_link_or_format(name, service):
    body = json.loads(body_for(service, Message(plain(name), "", "", "")))
    assert not re.search(r"[@<>*_~|`\[\]:/#\\]|[.。]\S", body["content" if service == "discord" else "text"])
    assert body.get("allowed_mentions") == ({"parse": []} if service == "discord" else None)


def test_ordinary_names_stay_as_they_are():
    assert [
        name for name in ("Zoë O’Brien-Lévy", "Dr. No (2)", "Tom & Jo", "李 🃏") if plain(name) != name
    ] == []
