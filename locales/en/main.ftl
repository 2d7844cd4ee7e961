## Cards, names, numbers

rank-jack = J
rank-queen = Q
rank-king = K
rank-ace = A
name-computer = { $number ->
    [0] Bot Leo
   *[other] Bot Zoe
}
name-missing = Player
you = You
you-inline = you
group-title = “{ $title }”
rounds = { $count } { $count ->
    [one] round
   *[other] rounds
}
date-time = %-d %b %Y, %H:%M
date-short = %-d %b

## Buttons

button-open = 🃏 Open a table
button-play = ▶ Play against bots
button-add = Add to a group
button-sit = Join
button-leave = Leave
button-begin = ▶ Start with bots
button-private = ✉️ Open the bot's chat
button-cards = 🃏 My cards
button-show = Show the table
button-score = Score
button-rules = Rules
button-history = History
button-rematch = 🔁 Rematch
button-export = Download the record
button-go-on = ▶ Go on
button-restart = Start again
button-ask-stop = Stop the match
button-stop = Yes, stop
button-play-on = No, play on
button-close = Yes, close it
button-keep-open = No, keep it

## The lobby

lobby-open = 🃏 <b>Alenkin: the table is open</b>
lobby-started = 🃏 <b>Alenkin: the match has begun</b>
lobby-closed = 🃏 Alenkin: the table is closed
lobby-hour = about an hour
lobby-minutes = about { $minutes } minutes
lobby-free = <i>free</i>
lobby-computer = <i>a bot</i>
lobby-waiting = { $name } ⏳ waiting
lobby-how-to-come = ⏳ { $names }, open the bot's chat and tap Start: your cards will arrive there. A seat is held for { $minutes } minutes.
lobby-where-cards = Your cards are in the bot's chat.
seated = 🃏 You have a seat in { $title }. Your cards will arrive here once everyone is ready.

## A round

round-number = Round { $number } of { $rounds }
round-cards = { $count } { $count ->
    [one] card
   *[other] cards
}
round-triple = ×3
round-trump = Trump { $suit }
round-bids = bids { $bids }, tricks { $tricks }
round-ended = Round { $number } is over
player-no-bid = …
player-bid = bid { $bid }
player-tricks = { $taken } of { $bid }
player-deals = dealer
you-deal = dealer
on-table = On the table: { $cards }
last-trick = Last trick: { $cards }
trick-taker = { $name } takes the trick
trick-yours = You take the trick
first-lead = First lead: { $name }
turn-bid = { $name } to bid
turn-play = { $name } to play
your-cards = Your cards:
your-bid = 👉 <b>Your bid: how many tricks?</b>
your-lead = 👉 <b>Your lead</b>
your-follow = 👉 <b>Your turn: follow { $suit ->
    [spades] spades
    [clubs] clubs
    [hearts] hearts
   *[diamonds] trumps
}</b>
your-discard = 👉 <b>Your turn: no { $suit ->
    [spades] spades
    [clubs] clubs
    [hearts] hearts
   *[diamonds] trumps
}, any card</b>

## The end of a match, scores, history

match-over = 🏁 <b>The match is over</b>
match-winner = { $name } wins!
match-tie = The win is shared: { $names }
match-stopped = ⏹ The match was stopped
stopped-by = ⏹ { $name } stops the match.
stopped-by-admin = ⏹ An admin stops the match.
stopped-lobby = ⏹ The table is closed.
solo-game = Against bots
sheet-title = <b>Score</b>
sheet-progress = { $played } of { $rounds } played
sheet-round = Rnd
sheet-total = Total
sheet-key = Tricks taken/bid, then points.
history-title = <b>Latest matches</b>
history-empty = No matches have been played yet.
history-stopped = unfinished
history-hint = Tap a match to see its score.
export-caption = The match record: every deal, bid and card.

## When something is in the way

stand-ins = 🤖 Stand-in for { $names }
paused = ⏸ Paused until a player is back
away =
    🤖 The bot cannot reach a player, so a stand-in is playing.
    { $names }, to get your cards back, unblock the bot and send it /start
away-paused =
    ⏸ The bot cannot reach any player, so the match is paused.
    { $names }, to go on, unblock the bot and send it /start
    Anyone can free the table with /stop
away-nobody = ✅ Everyone is back at the table.
away-past = 🤖 During this match the bot lost touch with a player.
cut-off = ⚠️ The bot cannot write to the group, or to this table's topic. The match goes on here.
cut-off-lobby = ⚠️ The bot cannot write to the group, or to this table's topic. Ask an admin to let it write again, or play here: bots will take the free seats.
damaged = ⚠️ This match cannot go on: a fault on the bot's side has damaged it. Sorry. Your other matches are safe.

## Questions

ask-stop = Stop the match? It cannot be finished later.
ask-stop-anonymous = An anonymous admin confirms with a command: /stop now
ask-close = Close the table? The match has not begun.
ask-restart = You are already playing the bots, in round { $number } of { $rounds }. Go on, or start again?
ask-table = You are at several tables. Which one?
ask-menu = What would you like to do?

## Short answers

done-bid = You bid { $bid }
done-play = You play { $card }
done-sit = You have a seat. Your cards will come in private.
done-leave = You have left the table.
done-begin = Bots will take the free seats.
done-stop = The table is closed.
done-below = The answer is in the chat.
refused-gone = This table is already closed.
refused-not-started = The cards have not been dealt yet.
refused-started = The match has already begun.
refused-leave = You cannot leave in mid-match. To end it for everyone: /stop
refused-full = All three seats are taken.
refused-seated = You already have a seat.
refused-not-seated = You have no seat at this table.
refused-waiting = The deal follows once everyone has opened the bot's chat.
refused-stale = This button is old: that move has been made.
refused-stop = Only its players and admins can stop a match.
refused-turn = It is not your turn.
refused-turn-bid = Not your turn: { $name } is bidding.
refused-turn-play = Not your turn: { $name } is to play.
refused-bid-first = You must bid first.
refused-bids-over = The bidding is over: play a card.
refused-bid-range = You can bid from 0 to { $most }.
refused-not-held = You do not hold that card.
refused-follow = You must follow suit: you hold { $suit ->
    [spades] a spade
    [clubs] a club
    [hearts] a heart
   *[diamonds] a diamond
}.
refused-trump = You cannot follow suit, so you must play a trump.
refused-call-missing = A wild six needs its call: take or blank.
refused-call-unexpected = Only a wild six has a call.
notice-blank = That card has been played.
notice-unknown-button = There is no such button here. To see the table: /table
notice-unknown-command = There is no such command. For the list: /help
notice-text = The game is played with buttons. A new match: /new. Your cards: /table. Help: /help
notice-failed = Something went wrong on the bot's side. Please try again.
notice-not-saved = The bot cannot save anything just now, so nothing has changed. Please try again shortly.
notice-not-shown = The bot could not show the table. Your moves are saved. Try /table
notice-damaged = This match is damaged, and cannot be opened. Sorry.
notice-too-fast = Too fast. Please wait a few seconds.
notice-many-tables = You already sit at { $most } tables, which is the limit. Finish one, or close it with /stop
notice-late = That command reached the bot many hours late, so it was not carried out. Send it again if you still want it.
notice-bad-top = After /new, give the largest hand, from 1 to 11 cards. For example, /new 4 is a match of 8 rounds.
notice-no-table = There is no open table here.
notice-no-game = You have no match in play.
notice-lobby-open = A table is already open: take a seat.
notice-own-lobby = You already sit at an open table. To open another, close this one: /stop
notice-match-on = A match is already in play here. A new table can open after it.
notice-anonymous = An anonymous sender cannot be sent cards. Use the buttons under the table.
notice-group-only = That command is for groups. Here you can play against bots.
notice-no-seat = You have no seat at that table: one is held for only { $minutes } minutes. Go back to the group and tap Join.
notice-not-yours = Others are playing at that table, so you have no cards there.
notice-no-export = No match has been played to the end yet, so there is no record.

## Welcome and help

welcome-group =
    🃏 <b>Alenkin</b> is a card game for three: bid a number of tricks, then take exactly that many.

    Cards arrive in private; tricks and scores appear here. If you are fewer than three, bots fill in.
welcome-private =
    🃏 <b>Alenkin</b> is a card game for three: bid a number of tricks, then take exactly that many.

    Play here against two bots, or add me to a group and invite your friends.
help-group =
    /new — open a table, 22 rounds
    /new 4 — up to 4 cards, 8 rounds
    /join, /leave — sit down, get up
    /begin — start with bots
    /table — show the table
    /score — the score, round by round
    /stop — stop the match
    /history — past matches
    /export — the last match as a file
    /rules — the rules
help-private =
    /new — play the bots, 22 rounds
    /new 4 — up to 4 cards, 8 rounds
    /table — show your cards
    /score — the score, round by round
    /stop — stop the match
    /history — your matches
    /export — the last match as a file
    /rules — the rules
rules-title = <b>The rules of Alenkin</b>
rules =
    Three play. In each round you bid a number of tricks and try to take exactly that many.

    <b>Cards.</b> The deck has 34: six to ace, without 6♥️ and 6♦️*. From low to high: 6 7 8 9 10 J Q K A. ♦️ is always trumps.

    <b>The match.</b> 22 rounds, with hands of 1, 2, … 11 cards and then 11, 10, … 1. Every round has a fresh shuffle, and nobody sees the undealt cards.

    <b>The deal.</b> The first dealer is drawn by lot. After that, whoever took a round's last trick deals the next round, or a rematch of the same three*.

    <b>Bids.</b> The player after the dealer bids first, and the dealer last. Bid anything from zero to your hand size; the bids may add up to any number.

    <b>Play.</b> The first bidder leads any card, and whoever takes a trick leads the next*. Follow suit if you can; you need not beat anything. If you cannot, play any card: a trump is allowed but never required*. The highest trump takes the trick, or else the highest card of the suit led.

    <b>Black sixes.</b> 6♠️ and 6♣️ may be played at any time, even when you could follow suit, and even on a trump lead*. Otherwise they are the lowest spade and club: a six that is led sets the suit, and off suit it cannot win*.

    <b>Points.</b> An exact bid scores 10 a trick, and an exact zero scores 5. Over or under, you get 1 for each trick taken. In the second half of the match all points are tripled. The highest total wins, and equal totals share the place*.

    <i>* Published accounts are silent or differ here, so this is the table's ruling.</i>

## The bot's menus and profile

menu-new-group = Open a table
menu-new-private = Play against bots
menu-join = Take a seat
menu-table-group = Show the table
menu-table-private = Show my cards
menu-score = The score, round by round
menu-history = Past matches
menu-rules = The rules
menu-help = All commands
profile-short = Alenkin: an exact-bid card game for three. Play with friends in a group, or against bots.
profile =
    Alenkin is a Russian card game for three: bid a number of tricks, then take exactly that many.

    Play here against two bots, or add the bot to a group and invite your friends. Cards arrive in private; tricks, scores and past matches stay in the group.
