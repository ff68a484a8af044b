"""Whatever the readers are given, they return a sound value or raise their own error."""

import json
import random

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lucie import engine
from lucie.engine.cards import PACK
from lucie.races.model import inputs
from lucie_protocol import JSON, MSGPACK, RefusedError
from lucie_protocol.messages import ClientMessage, SetOptions
from lucie_protocol.shapes import Options
from tests.racing import vectors

SENT = [vector["message"] for vector in vectors("frames") if vector["from"] == "client"]
SPLINTERS = [
    *(bytes([tag]) for tag in range(0xC0, 0xE0)),
    *(text.encode() for text in ("\\ud800", "\\u0000", "1e999", "-0", "[", "{", '"', "\n", "\r", " ", "#")),
    *(text.encode() for text in ("\ufeff", "♥", "10", "ß", "²", "٣", "\x1b[0m", "\nFoundations: H-3 S-K")),
    b"\xff" * 8,
    b"\xff\xfe",
    b"\xed\xa0\x80",
    b"\0",
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def mutants(originals, count):
    dice = random.Random(1)
    for _ in range(count):
        data = bytearray(dice.choice(originals))
        for _ in range(dice.randint(1, 3)):
            at = dice.randint(0, len(data))
            piece = dice.choice([b"", dice.randbytes(1), dice.choice(SPLINTERS), data[at // 2 : at]])
            data[at : at + dice.choice([0, 1, 1, 4])] = piece
        yield bytes(data)


def read(codec, frame):
    """The message, or None if it was refused with an error that can be sent."""
    try:
        message = codec.read_client(frame)
        if isinstance(message, SetOptions):
            inputs.revise(Options(), message.options)
            inputs.chosen_seed(message.options)
    except RefusedError as refusal:
        code, said = refusal.code, refusal.message
    else:
        assert isinstance(message, ClientMessage)
        assert (
            codec.read_client(codec.encode(message) if codec.binary else codec.encode(message).decode())
            == message
        )
        return message
    assert code == "bad_message"
    assert 0 < len(said.encode()) < 1000
    return None


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=lambda codec: codec.name)
def test_a_damaged_frame_is_a_message_or_a_bad_message(codec):
    originals = [msgpack.packb(sent) if codec.binary else json.dumps(sent).encode() for sent in SENT]
    frames = (data if codec.binary else data.decode(errors="replace") for data in mutants(originals, 30_000))
    assert {read(codec, frame) is None for frame in frames} == {True, False}


@settings(max_examples=300)
@given(st.sampled_from(SENT), st.data())
def test_both_encodings_judge_any_value_in_any_field_alike(sent, data):
    if sent["type"] == "options":
        sent = sent | {
            "options": {data.draw(st.sampled_from([*Options.__struct_fields__, "seed"])): data.draw(VALUES)}
        }
    else:
        sent = sent | {data.draw(st.sampled_from([*sent, "extra"])): data.draw(VALUES)}
    assert read(JSON, json.dumps(sent)) == read(MSGPACK, msgpack.packb(sent))


def test_a_damaged_board_is_a_whole_pack_or_malformed():
    fans = "\n".join(" ".join(PACK[at : at + 3]) for at in range(0, 52, 3))
    texts = [fans, f"A title\r\n{fans}", "Foundations: C-K D-K H-K S-10\nJS KS\nQS"]
    originals = [text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16", "utf-32")]
    boards = 0
    for data in mutants(originals, 6000):
        try:
            board = engine.parse_board(data)
        except engine.MalformedError as error:
            said = str(error)
        else:
            boards += 1
            cards = [card for fan in board.fans for card in fan] + list(filter(board.is_home, PACK))
            assert sorted(cards) == sorted(PACK), data
            assert engine.parse_board(engine.format_board(board)) == board, data
            continue
        assert said.isprintable(), data
        assert len(said) < 400, data
    assert boards > 100
