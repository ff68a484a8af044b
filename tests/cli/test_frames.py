"""The fast path's framing agrees with the `websockets` library."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from lucie.hosting.transports import frames

EDGES = [0, 1, 125, 126, 127, 4096]
messages = st.binary(max_size=200) | st.sampled_from([b"a" * size for size in EDGES])
any_frames = st.builds(
    Frame, st.sampled_from([Opcode.TEXT, Opcode.BINARY, Opcode.CONT]), messages, st.booleans()
)


@pytest.mark.parametrize("size", [*EDGES, 65_535, 65_536])
@pytest.mark.parametrize("opcode", [Opcode.TEXT, Opcode.BINARY])
def test_a_message_is_wrapped_as_the_library_wraps_it(size, opcode):
    message = b"a" * size
    assert frames.wrap(message, opcode == Opcode.BINARY) == Frame(opcode, message).serialize(mask=False)


@given(any_frames, st.booleans())
def test_only_one_short_whole_and_masked_message_is_unwrapped(frame, mask):
    data, expected = frame.serialize(mask=mask), None
    if mask and frame.fin and len(frame.data) < 126:
        if frame.opcode == Opcode.BINARY:
            expected = frame.data
        elif frame.opcode == Opcode.TEXT and frame.data.isascii():
            expected = frame.data.decode()
    assert frames.unwrap(data) == expected
    assert frames.unwrap(data[:-1]) is frames.unwrap(data + data) is None


@given(st.lists(any_frames, min_size=1, max_size=4), st.booleans())
def test_a_frame_ends_where_the_next_begins_and_not_before_it_has_all_come(some, mask):
    pieces = [frame.serialize(mask=mask) for frame in some]
    data, start = b"".join(pieces), 0
    for piece in pieces:
        end = start + len(piece)
        assert frames.end_of(data, start) == frames.end_of(data[:end], start) == end
        for cut in [*range(start, min(end, start + 16)), end - 1]:
            assert frames.end_of(data[:cut], start) == 0
        start = end


@pytest.mark.parametrize(("size", "head"), [(4097, 4), (70_000, 10)])
def test_nobody_waits_for_the_body_of_an_oversized_frame(size, head):
    data = Frame(Opcode.BINARY, bytes(size)).serialize(mask=True)
    assert (frames.end_of(data[: head - 1], 0), frames.end_of(data[:head], 0)) == (0, head)
