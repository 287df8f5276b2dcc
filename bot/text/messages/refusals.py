"""Why a request was refused, and the way on."""

from collections.abc import Iterator

from bot.engine import GameName, Move
from bot.model import refusals as no
from bot.model.buttons import (
    COLLECT_DAILY,
    JOIN_THE_TABLE,
    PLAY_BLACKJACK,
    SEE_STANDINGS,
    SHOW_MY_ROUND,
    Press,
)
from bot.model.languages import translatable
from bot.model.times import HISTORY_DAYS
from bot.text.markup import bold, channel_link, relative_time
from bot.text.message import Button, Message
from bot.text.messages.buttons import buttons_for
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES, member, more_chips

DATABASE_AWAY = translatable(
    "The bot's database is not answering, so that may not have gone through. Your rounds and "
    "chips are safe. Please try again in a moment."
)
FAULT = translatable(
    "Something went wrong on the bot's side. Your rounds and chips are safe: try again, or use "
    "`/deal` to see where an open round stands. If it keeps happening, tell whoever runs the bot."
)

# A refusal's facts fill the placeholders of their own names, or {who}, {channel} and {when}.
SENTENCES: dict[type[no.Refusal], str] = {
    no.NoRound: "You have no round in this channel. Start one with `/blackjack` or `/deal`.",
    no.UnknownButton: "That button no longer works. Start a new round with `/blackjack`.",
    no.OutdatedCommand: (
        "That command has changed or is gone. Reload Discord and try again; `/help` lists them all."
    ),
    no.SeasonIsEnding: "The season is just ending. Try again in a minute.",
    no.TournamentIsEnding: "The last tournament is just ending. Try again in a minute.",
    no.BeingErased: (
        "This server's chips and rounds are being deleted just now. Try again in a few minutes."
    ),
    no.NotYourRound: "That is not your hand. Start a round of your own with `/blackjack`.",
    no.NothingFinished: (
        "You have not finished a round here in the last {days} days. Play one with `/blackjack`, "
        "or press **Review** on a round that the channel shared."
    ),
    no.DidNotPlay: "You did not play in that round. `/history` lists your own.",
    no.NotFinished: "That round has not finished yet. Try again when it has.",
    no.NeverFinished: (
        "That round was not played to its end, so there is nothing to review. `/history` lists "
        "those that were."
    ),
    no.NotDealtYet: (
        "No cards have been dealt yet. Use the buttons on the round's message to start it."
    ),
    no.HintsOff: "Hints are off in this server. A manager can turn them on in `/settings`.",
    no.ChartWouldBeAHint: (
        "Hints are off for your open casino hand, so the chart waits until it is over."
    ),
    no.PracticeIsOver: "That practice is over. `/practice` starts another.",
    no.PuzzleIsOver: "That was an earlier day's puzzle. `/puzzle` shows today's.",
    no.AlreadyPlaying: (
        "You are already in a round or at the table in this channel. Finish or leave it first."
    ),
    no.SharedRoundOpen: (
        "This channel already has a shared round. Play on in it, or show it with `/deal "
        "scope:channel`."
    ),
    no.SharedIsClassic: (
        "A round that the channel shares is classic and has no bet. For casino rules with others, "
        "open a `/table`."
    ),
    no.CasinoAcesAreBest: (
        "Under casino rules an ace always counts 1 or 11. Leave out `aces`, or play "
        "`rules:classic` with no bet."
    ),
    no.ServerOnly: "That works only in a server that has added this bot. Here, try `/blackjack`.",
    no.ChallengedSelf: (
        "You cannot challenge yourself. Name another member, or leave out `opponent` so that "
        "anyone may accept."
    ),
    no.ChallengedBot: "Other bots do not duel. Challenge a member, or this bot.",
    no.OpponentForgotten: "Your opponent's data has been deleted. Start a new `/duel`.",
    no.OwnChallenge: (
        "This is your own challenge. Wait for someone to accept, or cancel it with **Decline**."
    ),
    no.ChallengeTaken: "Another member has already accepted this challenge. Make one with `/duel`.",
    no.TableClosed: "That table has closed, but you can open another.",
    no.AlreadySeated: "You already have a seat, and you are in. The menu changes your bet.",
    no.ChooseABet: "You have no seat at this table yet. Choose your bet to take one.",
    no.NoRivalHere: (
        "There is nobody else in this chat to challenge. Here, name this bot as `opponent`."
    ),
    no.OthersCouldNotSee: (
        "Only you would see this game, because you lack Use External Apps or Send Messages here. "
        "To play with others, try another chat."
    ),
    no.BotTakesNoBet: "Duels against this bot are free. Leave out `bet`.",
    no.NotSeated: "You have no seat at this table. Take one with **Join**.",
    no.NotAtThatTable: "You had no seat at that table, but you can take one at the next.",
    no.AlreadyReopened: (
        "That button has already been used. For another round, use `/blackjack`, `/duel` or "
        "`/table`."
    ),
    no.NoBetsInClassic: (
        "Classic rounds have no bets. Leave out `bet`, or play for chips with `/blackjack`."
    ),
    no.BettingOff: "Betting is off in this server. You can still play for free, with no `bet`.",
    no.DailyOff: "This server gives no daily chips. A manager can change that in `/settings`.",
    no.NotAManager: "That needs the Manage Server permission. Ask a manager to do it.",
    no.RoleUnknown: (
        "Discord would not tell the bot about that role. Check that the bot is a member of this "
        "server, and try again. Nothing was changed."
    ),
    no.RoleIsAutomatic: (
        "Discord gives that role out by itself. Choose an ordinary role. Nothing was changed."
    ),
    no.RoleCanModerate: (
        "That role can moderate this server or one of its channels, so it cannot be a prize. "
        "Choose one with no such permission. Nothing was changed."
    ),
    no.RoleOutOfReach: (
        "You can choose only a role that you could give to a member. That needs Manage Roles, "
        "and a role of your own above it. Nothing was changed."
    ),
    no.Banned: (
        "You are banned from playing in this server. Ask a manager if you think that is a mistake."
    ),
    no.OpponentBanned: "That member cannot play in this server. Challenge another.",
    no.AlreadyBanned: "They are banned already. `/manage unban` lifts it.",
    no.NotBanned: "They are not banned, so they can play already.",
    no.NotAPlayer: "Bots have no chips and play no rounds. Name a member.",
    no.NothingToClose: (
        "This channel has no table, duel or shared round open. Use this in the channel that has it."
    ),
    no.SeasonIsOver: "That season has already ended. `/manage season` ends the current one.",
    no.OnlyTheTopIsKept: "Only the top ten are kept for past seasons. Leave out `by` and `page`.",
    no.NoTournament: "No tournament is running here. `/tournament start` opens one.",
    no.TournamentOver: "That tournament is over. `/tournament standings` shows the latest.",
    no.EnteredBefore: (
        "You already entered this tournament before you used `/forget`. You can enter the next one."
    ),
    no.NoHandsLeft: (
        "You have no hands left to play. `/tournament standings` shows how everyone is doing."
    ),
    no.OutOfTournament: (
        "You have too few tournament chips for another hand. `/tournament standings` shows how "
        "everyone is doing."
    ),
    no.NoSuchSeason: "There is no such season. Leave out `season` to see season {present}.",
    no.TooSmall: "`{name}` must be 1 or more. Nothing was changed.",
    no.UnknownRound: (
        "There is no round with that id here. Leave out `round` for your last one, or find it in "
        "`/history`. Rounds are kept for {days} days."
    ),
    no.NotYourTurn: "It is not your turn. The round is waiting for {who}.",
    no.TooManyRounds: "You have {limit} rounds open, which is the limit. Finish one of them first.",
    no.OpponentPlaying: (
        "{who} is already playing in this channel. "
        "Challenge them when they are free, or in another channel."
    ),
    no.TableFull: (
        "All {seats} seats are taken. Join when one is free, or play on your own with `/blackjack`."
    ),
    no.DailyClaimed: "You have already collected today's chips.",
    no.RescueIsNotForDuels: (
        "You had comeback chips recently, so you can bet at most {most} in a duel. This limit "
        "ends {when}."
    ),
    no.OutOfRange: "`{name}` must be from {lowest} to {highest}. Nothing was changed.",
    no.LimitsCrossed: (
        "`min_bet` ({lowest}) cannot be above `max_bet` ({highest}). "
        "Nothing was changed; you can set both at once."
    ),
    no.TournamentRunning: (
        "This channel has a tournament, which ends {when}. You can start one in another channel."
    ),
    no.TournamentRepeats: (
        "This channel's tournament opens again {when}. Start yours in another channel, or have a "
        "manager stop it with `/tournament cancel`."
    ),
    no.TournamentOpensLater: "That tournament is over. The next one opens {when}.",
    no.HasATournament: "You already have a tournament in {channel}, which ends {when}.",
    no.TooManyTournaments: (
        "Members are running {limit} tournaments here, which is the limit. The first ends {when}."
    ),
    no.MemberTournamentsOff: "In this server, only a manager can start a tournament.",
    no.TournamentNeedsAManager: (
        "Only a manager can start a tournament that has a prize, repeats, or lasts over a day."
    ),
    no.LongerThanItsRepeat: "A daily tournament can last a day at most, which is 1,440 minutes.",
    no.NotYourTournament: "Only a manager can do that, or a member for a tournament of their own.",
    no.StillPlaying: "Somebody still has hands to play, so the tournament goes on.",
    no.EntrantCannotFinish: (
        "You have entered this tournament, and others could still enter for its prize. A manager "
        "who has not entered can finish it early."
    ),
    no.NoRepeat: "This tournament is already the last.",
    no.BadTournamentBet: "Choose a bet from {lowest} to {highest} of your tournament chips.",
    no.TooNewForAPrize: (
        "Your Discord account is too new to play for a prize. It will be old enough {when}."
    ),
    no.OnABreak: (
        "You are taking a break from betting, which ends {when}. You can still play for free."
    ),
    no.NoRaiseOnABreak: (
        "That move adds to your bet, and you are taking a break. You can still hit or stand, or "
        "decline insurance."
    ),
    no.BreakIsLonger: "Your break ends {when}. It can be made longer, but not shorter.",
    no.TakesNoChallenges: (
        "{who} does not take challenges by name. Use `/duel` with no `opponent`, so that anyone "
        "may accept."
    ),
    no.HandElsewhere: "You have a hand open in {channel}. Use `/tournament play` there.",
    no.TooFast: (
        "That is too fast: the limit is {limit} commands and presses a minute. Try again {when}."
    ),
    no.Overloaded: "The bot is very busy, so it did nothing. Please try again in a few seconds.",
}

# The buttons for a refusal that brings none of its own.
_WAYS_ON: dict[type[no.Refusal], tuple[Press, ...]] = {
    no.NoRound: (PLAY_BLACKJACK,),
    no.UnknownButton: (PLAY_BLACKJACK,),
    no.NotYourRound: (PLAY_BLACKJACK,),
    no.NotYourChallenge: (PLAY_BLACKJACK,),
    no.ChallengeTaken: (PLAY_BLACKJACK,),
    no.RescueIsNotForDuels: (PLAY_BLACKJACK,),
    no.NothingFinished: (PLAY_BLACKJACK,),
    no.AlreadyReopened: (PLAY_BLACKJACK,),
    no.NoBetsInClassic: (PLAY_BLACKJACK,),
    no.ServerOnly: (PLAY_BLACKJACK,),
    no.OthersCouldNotSee: (PLAY_BLACKJACK,),
    no.TableFull: (PLAY_BLACKJACK,),
    no.DailyClaimed: (PLAY_BLACKJACK,),
    no.OnABreak: (PLAY_BLACKJACK,),
    no.TooNewForAPrize: (PLAY_BLACKJACK,),
    no.DidNotPlay: (PLAY_BLACKJACK,),
    no.NeverFinished: (PLAY_BLACKJACK,),
    no.UnknownRound: (PLAY_BLACKJACK,),
    no.OpponentForgotten: (PLAY_BLACKJACK,),
    no.TakesNoChallenges: (PLAY_BLACKJACK,),
    no.AccountTooNew: (PLAY_BLACKJACK,),
    no.SharedRoundOpen: (SHOW_MY_ROUND,),
    no.AlreadyPlaying: (SHOW_MY_ROUND,),
    no.NotDealtYet: (SHOW_MY_ROUND,),
    no.TableClosed: (JOIN_THE_TABLE,),
    no.NotAtThatTable: (JOIN_THE_TABLE,),
    no.NotSeated: (JOIN_THE_TABLE,),
    no.TournamentOver: (SEE_STANDINGS,),
    no.TournamentOpensLater: (SEE_STANDINGS,),
    no.StillPlaying: (SEE_STANDINGS,),
    no.TournamentRunning: (SEE_STANDINGS,),
    no.NoHandsLeft: (SEE_STANDINGS,),
    no.OutOfTournament: (SEE_STANDINGS,),
    no.DailyOff: (PLAY_BLACKJACK,),
}
_WHEN_LEGAL = {
    Move.DOUBLE: translatable(
        "Only a hand of two cards can double, and some servers do not allow it after a split."
    ),
    Move.SPLIT: translatable("Only two cards of equal value can split, up to four hands."),
    Move.SURRENDER: translatable(
        "You can surrender only as your first move, and only in servers that allow it."
    ),
}


def apology(reader: Reader, sentence: str) -> Message:
    return Message(reader.say(sentence), private=True)


def _which_tournament(reader: Reader, refusal: no.WhichTournament) -> Message:
    """A label cannot hold a link to a channel, so the buttons are numbered."""
    lines = [f"**{n}.** {channel_link(each)}" for n, each in enumerate(refusal.channel_ids, 1)]
    question = reader.say("This server has several tournaments. Which one do you mean?")
    buttons = tuple(Button(str(n), press) for n, press in enumerate(refusal.offers, 1))
    return Message("\n".join([question, *lines]), buttons, private=True)


def refusal_message(reader: Reader, refusal: no.Refusal, *, has_commands: bool = True) -> Message:
    if isinstance(refusal, no.WhichTournament):
        return _which_tournament(reader, refusal)
    offers = refusal.offers or _WAYS_ON.get(type(refusal), ())
    sentences = [_words(reader, refusal)]
    if refusal.next_chips:
        sentences.append(more_chips(reader, refusal.next_chips))
        if not has_commands and COLLECT_DAILY not in offers:
            offers += (COLLECT_DAILY,)
    return Message(" ".join(sentences), buttons_for(reader, offers), private=True)


def _words(reader: Reader, refusal: no.Refusal) -> str:
    match refusal:
        case no.MoveNotAllowed(move, offered, game):
            choices = reader.either([bold(reader.say(MOVE_NAMES[each])) for each in offered])
            choose = reader.say("Choose {moves}.", moves=choices)
            return f"{_why_not(reader, move, offered, game)} {choose}"
        case no.NotYourChallenge(None):
            return reader.say(
                "Only the challenger can withdraw this. Press **Accept** to play, or ignore it."
            )
        case no.NotYourChallenge(int(invited_id)):
            return reader.say(
                "This challenge is for {who}. Make your own with `/duel`.",
                who=member(reader, invited_id),
            )
        case no.UnreadableBet(flaw):
            return reader.say(flaw.value)
        case no.BadBet():
            return _bad_bet(reader, refusal)
        case no.CannotAfford(move, cost, balance):
            return reader.say(
                "**{move}** costs {cost} more, and you have {chips}. Choose another move.",
                move=reader.say(MOVE_NAMES[move]),
                cost=reader.chips(cost),
                chips=reader.chips(balance),
            )
        case no.FinishFirst(channel_ids):
            return reader.say(
                "You are in an open round in {channels}. Finish or leave it, then use `/forget`.",
                channels=", ".join(map(channel_link, channel_ids)),
            )
        case no.AccountTooNew(user_id, days, old_enough_at):
            return reader.count(
                "For a duel with a bet, both accounts must be {n} day old. The account of {who} "
                "will be old enough {when}. A duel with no `bet` is open to all.",
                "For a duel with a bet, both accounts must be {n} days old. The account of {who} "
                "will be old enough {when}. A duel with no `bet` is open to all.",
                days,
                who=member(reader, user_id),
                when=relative_time(old_enough_at),
            )
    return reader.say(SENTENCES[type(refusal)], days=HISTORY_DAYS, **dict(_facts(reader, refusal)))


def _facts(reader: Reader, refusal: no.Refusal) -> Iterator[tuple[str, object]]:
    for name, value in vars(refusal).items():
        if name == "user_id":
            yield "who", member(reader, value)
        elif name == "channel_id":
            yield "channel", channel_link(value)
        else:
            yield ("when", relative_time(value)) if name.endswith("_at") else (name, value)


def _why_not(reader: Reader, move: Move, offered: tuple[Move, ...], game: GameName) -> str:
    if game is not GameName.CASINO:
        return reader.say(
            "**{move}** is only for casino rounds, such as `/blackjack`.",
            move=reader.say(MOVE_NAMES[move]),
        )
    if Move.NO_INSURANCE in offered:
        return reader.say("The dealer shows an ace, so you must decide on insurance first.")
    if move in _WHEN_LEGAL:
        return reader.say(_WHEN_LEGAL[move])
    return reader.say("Insurance is offered only at the start, when the dealer shows an ace.")


def _bad_bet(reader: Reader, refusal: no.BadBet) -> str:
    """The bet itself is not repeated: `all` with an empty wallet would be a bet of 0."""
    chips, lowest = reader.chips(refusal.balance), refusal.lowest
    if refusal.balance >= lowest:
        if lowest <= refusal.bet <= refusal.highest:
            return reader.say(
                "You have only {chips}, which is not enough for that bet.", chips=chips
            )
        return reader.say(
            "Bets here go from {lowest} to {highest}, and you have {chips}. Choose another bet.",
            lowest=lowest,
            highest=refusal.highest,
            chips=chips,
        )
    cause = reader.say(
        "The smallest bet here is {lowest}, and you have {chips}.", lowest=lowest, chips=chips
    )
    return f"{cause} " + reader.say("You can still play for free.")
