"""Playing puzzles from what is on screen, with the server's solver as the player's mind."""

from playwright.async_api import expect

from lucie import solver
from lucie.engine import Board, Game
from lucie.solver.search import can_win


def screen(visitor):
    return visitor.page.locator(".puzzles")


async def puzzle_id(visitor):
    return await screen(visitor).get_attribute("data-puzzle")


def board_of(fans):
    cards = [card for fan in fans for card in fan]
    heights = tuple(13 - sum(card[1] == suit for card in cards) for suit in "CDHS")
    return Board(layout=3, fans=tuple(map(tuple, fans)), foundations=heights, merci_used=False)


async def solve(visitor):
    """From a board on which the merci is still to be had."""
    await visitor.play(*solver.solve(board_of(await visitor.fans()), merci=True).moves)
    await expect(screen(visitor)).to_have_attribute("data-state", "done")


async def blunder(visitor):
    """Play until a move loses, a build if there is one. Returns that move."""
    game = Game("-", board=board_of(await visitor.fans()))
    while True:
        for move in sorted(game.legal_moves()):
            after = Game("-", board=game.board, moves=[move]).board
            if not can_win(after, merci=not after.merci_used):
                await visitor.play(move)
                await expect(screen(visitor)).to_have_attribute("data-state", "lost")
                return move
        game.play(move := solver.solve(game.board, merci=True).moves[0])
        await visitor.play(move)
        while homes := [move for move in game.legal_moves() if move.startswith("home")]:
            game.play(homes[0])


async def go_on(visitor):
    before = await puzzle_id(visitor)
    await visitor.press("next")
    await expect(screen(visitor)).not_to_have_attribute("data-puzzle", before)
    await visitor.settle()
