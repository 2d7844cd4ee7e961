## Cards, names, numbers

rank-jack = J
rank-queen = Q
rank-king = K
rank-ace = A
call-take = take
call-blank = blank
language-name = English
name-computer = { $number ->
    [0] Bot Leo
   *[other] Bot Zoe
}
name-missing = Player
name-erased = Anonymous
you = You
you-inline = you
group-title = “{ $title }”
table-name = Table { $number }
group-table = { $title }, table { $number }
rounds = { $count } { $count ->
    [one] round
   *[other] rounds
}
matches = { $count } { $count ->
    [one] match
   *[other] matches
}
decimal-mark = .
date-time = %-d %b %Y, %H:%M
date-short = %-d %b
date-long = %-d %b %Y
month = { $number ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
}

## Buttons

button-open = 🃏 Open a table
button-play = ▶ Play against bots
button-add = Add to a group
button-sit = Join
button-leave = Leave
button-begin = ▶ Start with bots
button-private = ✉️ Open the bot's chat
button-cards = 🃏 My cards
button-app = 🎴 Card table
button-show = Show the table
button-score = Score
button-rules = Rules
button-history = History
button-rematch = 🔁 Rematch
button-hint = 💡 Hint
button-take-hint = 💡 Show the hint
button-no-hint = No, thanks
button-review = 🔍 Review
button-export = Download the record
button-go-on = ▶ Go on
button-restart = Start again
button-ask-stop = Stop the match
button-stop = Yes, stop
button-play-on = No, play on
button-close = Yes, close it
button-keep-open = No, keep it
button-move = ✉️ Play
button-down = ⬇ Move down
button-group = ↩ Group
button-to-cards = ↩ Back to my cards
button-games = My games
button-settings = ⚙ Settings
button-solo-setup = Solo game rules
button-done = Done
button-all-rules = The full rules
button-wait = ⏳ Wait for the next match
button-take-over = 🪑 Take a bot's seat
button-decline = Not now
button-here = I'm here
button-back = ▶ I'm back
button-return = Return to my seat
button-more-time = +3 minutes
button-hand-over = 🤖 Hand over to a stand-in
button-pause = ⏸ Pause
button-go-relaxed = Play relaxed
button-go-live = Use a clock
button-live = Yes, live pace
button-stay-relaxed = No, stay relaxed
button-leave-match = Leave the match
button-ask-close = Close the table
button-stats = 📊 Stats
button-top = 🏆 League
button-people = With people
button-all-time = All time
button-rating = Rating
button-newest = ⏮
button-newer = ‹ Newer
button-older = Older ›
button-oldest = ⏭
button-csv = All results for Excel
button-csv-earlier = Earlier matches
button-learn = 🎓 Learn
button-learn-again = Learn again
button-leave-lesson = Leave the lesson
button-privacy = My data
button-ask-forget = Erase my data
button-forget = Yes, erase it
button-keep = No, keep it
button-invite = 👥 Invite friends
button-own-table = 👥 Open a new table
button-share = 📨 Send the link
button-remove = ✖ Remove: { $name }
button-accept = ▶ I’m in
button-stop-waiting = Leave the line
button-fair-deal = 🔒 Fair deal
button-today = Today
button-yesterday = Yesterday
button-honours = 👑 Champions and records
button-to-top = ↩ To the standings
button-places = ↩ My places
button-friends-top = 👥 The friends’ standings
button-daily = 📅 Deal of the day
button-daily-play = ▶ Play today’s deal
button-daily-rounds = Round by round
button-daily-share = 📨 Share
button-daily-result = 📅 The day’s result
button-remind = 🔔 Remind me each day
button-no-reminders = 🔕 No more reminders

## The lobby

lobby-open = 🃏 <b>Alenkin: the table is open</b>
lobby-started = 🃏 <b>Alenkin: the match has begun</b>
lobby-closed = 🃏 Alenkin: the table is closed
lobby-lapsed = 🃏 Alenkin: the table stood idle, and has closed. To open another: /new
lobby-relaxed = relaxed pace
lobby-hour = about an hour
lobby-minutes = about { $minutes } minutes
lobby-free = <i>free</i>
lobby-computer = <i>a bot</i>
lobby-waiting = { $name } ⏳ waiting
lobby-invited = { $name } ⏳ next in line
lobby-asked = { $name } ⏳ still there?
lobby-unanswered = { $name } ⏳ no answer yet
lobby-held = ⏳ { $names }, you are next in line: tap Join. A seat is held for { $minutes } minutes.
lobby-rematch = ⏳ { $names }, tap Join to play.
lobby-still-there = ⏳ { $names }, tap Join if you are still there. After { $minutes } minutes with no answer, another player or a bot may take the seat.
lobby-how-to-come = ⏳ { $names }, open the bot's chat and tap Start: your cards will arrive there. A seat is held for { $minutes } minutes.
lobby-where-cards = Your cards are in the bot's chat.
commitment =
    🔒 Fair deal code:
    <code>{ $hash }</code>
fair-deal =
    The cards of every round are dealt before the first bid, and this code is their fingerprint. It gives no card away, but other cards would have another code.

    After the match you can download its record, with all the cards. If the record fits the code that you saw at the start, no card was changed along the way.
seated = 🃏 You have a seat in { $title }. Your cards will arrive here once everyone is ready.
invited = 🃏 Your wait is over: there is a seat in { $title }. It is held for { $minutes } minutes.
still-there = 🃏 The players have gathered in { $title }. Are you still there? The deal waits for your answer.

## Invitations and rematches

invitation-name = By invitation
invitation-with = With { $names }
invitation-title = 🃏 <b>Alenkin: a table for friends</b>
invitation-about = A card game for three: bid a number of tricks, then take exactly that many. Tap Join to play.
invitation-full = All three seats are taken. You can wait for the next match, or open a new table.
invitation-waiting = ⏳ You are in line. The bot will write to you when there is a seat.
invitation-link =
    Send friends this link. The cards are dealt once three have sat down.
    { $link }
invitation-guest =
    You have a seat. The cards are dealt once three have sat down. You can invite a friend too:
    { $link }
invitation-words = Come and play Alenkin with me: a card game for three.
invitation-still-there = The players have gathered. Are you still there? The deal waits for your answer.
inline-title = Invite to a game of Alenkin
inline-about = Friends sit down with one tap
inline-start = Open the bot to invite friends
unseated = You have no seat at that table any more.
unseated-may-return = You have no seat at that table now. You can join while one is free.
unseated-removed = The host has removed you from that table.
rematch-title = 🔁 <b>Alenkin: a rematch</b>
rematch-ask = Will you play another match?
rematch-your-turn = Your wait is over: there is a seat for you. Will you play?
rematch-held = Your seat is held for { $minutes } minutes.
rematch-waiting = The cards are dealt once everyone has agreed.
rematch-free-seat = A seat is free. Anyone in the group can take it, or you can start with bots.
rematch-sits-out = 🔁 You sit the next match out, to make room for a friend who has waited. You are in line, and the bot will write when your turn comes.
series-title = The series after { $count } { $count ->
    [one] match
   *[other] matches
}
series-score = { $name } — { $wins } { $wins ->
    [one] win
   *[other] wins
}, { $points } { $points ->
    [one] point
   *[other] points
}
series-played = (played { $count })

## Table talk

talk-line = 💬 { $name }: { $words }
talk-nice = Nicely played!
talk-oops = Oops
talk-planned = Just as planned
talk-thanks = Thanks!
talk-hurry = Your move

## Settings

choice-length = { $rounds }, { $minutes } min
choice-free-sixes = Sixes: low cards
choice-wild-sixes = Sixes: jokers
choice-may-trump = Trumping optional
choice-must-trump = Trumping required
choice-deal-passes = The dealer changes
choice-fixed-dealer = Always one dealer
choice-easy = Easy
choice-normal = Normal
choice-expert = Expert
choice-live = Live
choice-relaxed = Relaxed
choice-auto-language = Auto
choice-alerts = With a sound
choice-no-alerts = No sound
choice-alert-auto = Alert me when I’m elsewhere
choice-alert-always = On every turn
choice-alert-late = Only if I’m slow
choice-talk = Show table talk
choice-no-talk = Hide table talk
choice-reminder = Remind me of the deal of the day
choice-no-reminder = No reminder of the deal of the day
choice-no-forced-cards = I play every card myself
choice-forced-cards = Play for me when I have no choice
choice-no-pins = No pins
choice-pins = Pin the table
choice-on = On
choice-off = Off
bots-level = Bots: { $level }
with-hints = 💡 with hints
rule-wild-sixes = Black sixes are jokers
rule-must-trump = Trumping is required
rule-fixed-dealer = One dealer for the whole match
settings-group = ⚙ <b>Settings for new tables</b>
settings-solo = ⚙ <b>Games against bots</b>
settings-pace = ⚙ <b>The pace of your match</b>
legend-pins = <b>Pins:</b> the bot needs the right to pin messages.
settings-anonymous = If the buttons do not know an anonymous admin, commands work too: <code>/settings help</code>
legend-wild-sixes = <b>Sixes as jokers</b> (wild sixes) have no suit. You call each “take”, which beats everything, or “blank”, which loses.
legend-must-trump = <b>Trumping required:</b> if you have no card of the suit led, you must play a trump ♦️ or a black six.
legend-fixed-dealer = <b>Always one dealer:</b> the same player deals, and so bids last, in every round.
legend-levels = <b>Bots:</b> easy ones often slip, normal ones play soundly, and experts hold nothing back. None sees your cards.
legend-pace =
    <b>Live:</b> 90 seconds a move, and then a bot makes it.
    <b>Relaxed:</b> no clock, for a match over days.
settings-personal =
    ⚙ <b>Your settings</b>

    <b>Language.</b> Auto follows Telegram.

    <b>Alerts.</b> On your turn, your cards are sent again with a sound. The bot does that at once if you seem to be elsewhere, and otherwise only if you are slow.

    <b>When just one card is allowed,</b> the bot can play it for you, and nobody else sees a difference. At relaxed pace you always move yourself.

    <b>Table talk</b> is the players’ reactions, such as 👏. They never make a sound.

    <b>The reminder</b> of the deal of the day comes once a day, unless you have played already.

## A round

round-number = Round { $number } of { $rounds }
round-cards = { $count } { $count ->
    [one] card
   *[other] cards
}
round-triple = points ×3
round-trump = Trump { $suit }
round-dealer = { $name } deals
round-totals = Score: { $totals }
round-bids = Total bid: { $bids } · tricks to take: { $tricks }
round-ended = Round { $number } is over
outcome-exact = 🎯 <b>You made your bid! +{ $points }</b>
outcome-over = 💥 <b>You took too many: +{ $points }</b>
outcome-under = 💥 <b>You took too few: +{ $points }</b>
player-no-bid = no bid yet
player-bid = bid { $bid }
player-tricks = bid { $bid }, took { $taken }
player-deals = dealer
you-deal = you deal
on-table = On the table:
trick-taker = { $name } takes trick { $number }:
trick-yours = You take trick { $number }:
first-lead = First lead: { $name }
turn-bid = { $name } to bid
turn-play = { $name } to play
your-cards = Your cards:
your-wild = Jokers: { $cards }
your-free-play = 👉 <b>Your turn: any card</b>
your-trump = 👉 <b>Your turn: you must trump</b>
your-forced = You have no choice, so the card will play itself.
peek-turn = It is your turn: tap Play.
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
stopped-by-vote = ⏹ The players have voted to stop the match.
shares-title = <b>Who made how many moves</b>
shares-stand-in = stand-in
counts-title = How it counts
counts-if-stopped = If it stops now
counts-nothing = It is left out of everyone's stats: no person has made a move.
counts-unfinished = It counts as unfinished: nobody wins or loses.
counts-placed = { $place ->
    [1] a win
    [2] second place
   *[other] third place
}, by the totals so far
counts-left = a loss, for leaving the match
counts-away = a loss, for being away at the end
counts-half = a loss, for playing half the match or less
counts-conceded = a loss, for stopping while behind in the second half
counts-lost-to = unfinished; left while behind, so a loss in the league to { $names }
counts-fled = unfinished, which ends any run of wins
counts-undecided = unfinished
counts-substituted = neither a win nor a loss: joined late, and played half or less
counts-never-moved = does not count: made no move
counts-points = League score: { $points }
counts-against-bots = It counts as a match against bots, and stays out of the league.
stopped-lobby = ⏹ The table is closed.
solo-game = Against bots
sheet-title = <b>Score</b>
sheet-progress = { $played } of { $rounds } played
sheet-round = Rnd
sheet-total = Total
sheet-key = Tricks taken/bid, then points.
sheet-rounds-hint = Tap a round to see its cards.
history-title = <b>Latest matches</b>
history-earlier = <b>Earlier matches</b>
history-empty = No matches have been played yet.
history-stopped = unfinished
history-hint = Tap a match to see its score.
export-caption = The record of this match: every hand, bid and card. Keep it, or send it to a friend who wants to go through the match.
export-proof = 🔒 It is also the proof of a fair deal: only these cards fit the code that was shown at the start.
picture-title = Alenkin
picture-exact = { $exact } of { $rounds } exact
picture-key = an exact bid. Each cell: tricks taken/bid, then points

## Results for a spreadsheet

csv-delimiter = ,
csv-caption = Results for Excel and other spreadsheets. Matches in this file: { $count }. Time zone: { $zone }.
csv-match = Match
csv-ended = Ended
csv-where = Where
csv-rounds = Rounds
csv-played = Rounds played
csv-rules = House rules
csv-level = Bot level
csv-hints = Hints
csv-player = Player
csv-total = Total
csv-place = Place
csv-exact = Exact bids
csv-yes = yes

## Figures and leaderboards

stats-title = 📊 <b>{ $name }</b>
stats-title-group = 📊 <b>{ $name }</b> in this group
stats-title-friends = 📊 <b>{ $name }</b> in your matches by invitation
stats-people = Matches with people
stats-empty = Your stats will appear after your first match.
stats-empty-group = Your stats for this group will appear after your first match here.
stats-matches = Matches played: { $matches }
stats-wins = Wins: { $wins } ({ $share }%)
stats-win-streak = Wins in a row: { $now }, best { $best }
stats-unfinished = Unfinished: { $count }
stats-scores = <b>Scores</b> in matches with no stand-in
stats-score = — mean { $mean }, best { $best }
stats-bids = <b>Exact bids: { $share }%</b>
stats-exact-streak = In a row: { $now }, best { $best }
stats-size = Hand
stats-rounds = Bids
stats-exact = Exact
stats-over = Over
stats-under = Under
stats-all = All
stats-rivals = <b>Head to head</b> (won : lost)
stats-rival = v. { $name } — { $won } : { $lost }{ $drawn ->
    [0] {""}
   *[other] , { $drawn } drawn
}
top-empty = Nothing yet: this counts matches with at least two people.
top-friends = Your matches by invitation
top-unqualified = <i>Too little play so far:</i>
top-score-key = A match scores 50 for drawing level with the rivals, 100 for twice their points, and 0 for walking out. The standings show the mean, in which longer matches weigh more. Everyone starts with one full match at 50.
top-least-key = To qualify, play 2 matches of 22 rounds, 5 of 14, or 14 of 8.
top-players-hint = Tap a name for that player’s stats.
top-champions = 👑 <b>Champions</b>
top-no-champions = None yet. A month’s champion is the qualified player who leads at its end.
top-records = 🏅 <b>Records</b>
record-bid = Biggest bid made
record-run = Exact bids in a row
record-total = Best match of { $rounds }
news-changes = Rating, and place this month
news-change = { $name }: { $rating } ({ $gain }), place { $place }
news-records = 🏅 A record falls
news-record = { $feat }: { $value }, by { $name } (it was { $old })
news-champion = 👑 Champion of the month
top-rating-key = Everyone starts at 1500. A full match moves it by about 40, and a short one by less. Only results against people count, and walking out is a loss.
top-own = 🏆 <b>Your places</b>
top-own-place = { $period }: place { $place }, score { $score }
top-own-rating = Rating: { $rating }
top-own-provisional = Rating: { $rating } (provisional)
top-own-key = <i>For a group’s full standings, send /top there.</i>
top-no-groups = Each group has a league, and so have friends who play by invitation. Play a match with people, and your place will show here.

## The deal of the day

daily-name = Deal of the day, { $date }
daily-about = Everybody gets the same cards all day: 8 rounds against two experts. You have one try and no hints, and can finish it later.
daily-if-stopped = You get no second try at this deal, and no result.
daily-earlier = You have not finished this one. Play it out or stop it, and then send /daily for today’s.
daily-expert = Expert
daily-expert-seated = The expert in your seat
daily-alone = Nobody else has finished it yet.
daily-place = Overall: place { $place } of { $entrants }
daily-percentile = Better than { $share }% of the others
daily-streak = 🔥 Days in a row: { $days }
daily-streak-short = 🔥 { $days } days in a row
daily-next = Each day has a new deal: /daily
daily-share = Alenkin: the deal of the day, { $date }
daily-round = Round { $number }
daily-gain = you gain { $points }
daily-loss = you lose { $points }
daily-level = level
daily-mean = Everybody: +{ $points } on average
daily-bids = Their bids: { $bids }
daily-nobody = Nobody here has finished it yet.
daily-reminder = 📅 Today’s deal is waiting for you.

## The lesson

lesson-name = The lesson
lesson-elsewhere = The lesson takes three minutes, in the bot's own chat.
lesson-bid =
    <b>Bidding.</b> All three play a card, and the best one wins: that is a trick. Say how many tricks you will take, and then take exactly that many. Diamonds ♦️ are trumps, and your ace is the highest. It cannot lose: bid <b>1</b>.
lesson-suit-bid = <b>Following suit.</b> Cards rank 6 7 8 9 10 J Q K A. The king of trumps is almost sure to take a trick, and the seven is not. Bid <b>1</b>.
lesson-suit-play = A trick's first card sets its suit. You hold a heart, so you must play <b>7♥️</b>, and the trump has to wait. A round's last trick plays itself.
lesson-trump-bid = <b>Trumps.</b> Yours is the lowest trump, but you have no spades and no hearts, so its chance will come. Bid <b>1</b>.
lesson-trump-play = You have no spades, so you may play any card. A club cannot win here, but even the lowest trump beats another suit's ace.
lesson-six-bid = <b>Triple points.</b> The second half has begun, and all points are tripled. You may also bid none: that scores 5, and now 15. Bid <b>0</b>, and the six will get you past your ace.
lesson-six-play = <b>The black sixes.</b> Following suit would take this trick with your ace. But 6♠️ and 6♣️ may be played at any time, even when you could follow.
lesson-exact-bid = <b>Exactly your bid.</b> A trick too many is as bad as one too few. The ace of trumps is sure of its trick, and the queen may go either way. Bid <b>1</b>.
lesson-exact-play = Think a trick ahead. The ace of trumps wins now or later. If you trump now, you must lead the queen next, and it may take a second trick.
lesson-own-bid = <b>Now on your own.</b> Bold bids that you make win matches: a made bid of 3 scores 30, and a safe zero only 5. A miss still scores a point a trick. Look at your card and at the others’ bids: how many tricks?
lesson-take = You bid { $bid }, so take this trick: play <b>{ $card }</b>.
lesson-duck = You bid { $bid }, so let this trick go: play <b>{ $card }</b>.
lesson-lost = Your bid of { $bid } cannot be made, but each trick still scores a point. Play <b>{ $card }</b>.
lesson-no-choice = You must follow suit, so there is no choice: play <b>{ $card }</b>.
lesson-made = Exact! That scores 10 points a trick. Had you missed, each trick would still score 1.
lesson-made-none = No tricks, as you bid! That scores 5 points.
lesson-over = Over your bid. A missed bid still scores 1 point a trick, instead of 10.
lesson-under = Under your bid. A missed bid still scores 1 point for each trick taken, instead of 10.
lesson-tripled = The second half triples it.
lesson-done =
    🎓 <b>That is the whole lesson!</b> Your exact bids: { $exact } of { $rounds }.

    In a match the hands grow and then shrink, and the highest total wins. Bid what your cards can really take: bold, exact bids win, and a miss still scores a point a trick. Against bots, you can ask for a hint.
lesson-stopped = ⏹ The lesson was stopped
lesson-left = You have left the lesson. Come back whenever you like.

## Personal data

privacy-title = <b>What the bot stores</b>
privacy =
    <b>About you:</b> your Telegram id, first name, language and settings, and whether messages reach you. They are stored once you write to the bot, give it a command or tap one of its buttons.

    <b>About matches:</b> who played and where, who was invited or waited, the deals, each move and its time, each player’s last set phrase, the results, stats and ratings.

    <b>About a group:</b> its id, title, language and settings, and who has played or asked for the deal of the day there. A private bot, or one with a graphic table, also notes who has used it there. Every bot notes which of its players have left the group.

    The bot also keeps the ids of messages and of recent taps. It stores no conversations, phone numbers, @usernames or photos.

    <b>Who sees it.</b> A group's matches are seen only by that group and by those who played them, and your games against bots only by you. The deal of the day is the exception: your groups see your total and your days in a row, and the people you play with also see your bids, once they have finished it. Whoever has an invitation’s link sees its table, without the hands, until the match ends, and its result if they have waited there. Whoever runs the bot can read the whole database. Matches are kept with no time limit.

    <b>Erasing.</b> /forget in the bot's own chat erases your id, name, language, settings and games against bots, and you become anonymous in past matches. Until a match in which you sat has ended, the bot keeps a hash of your id, so that you get no second seat there. It keeps another until the day ends, if you have begun that day’s deal. If the bot's owner has blocked you, your id stays on that list. Messages that were already sent stay in the chats.
privacy-backups = <b>Backups.</b> The bot backs its data up every day. An erased name stays in those backups for { $days ->
    [one] { $days } day
   *[other] { $days } days
}, or longer if the bot is stopped or its backups fail. The owner may keep other copies too.
privacy-no-backups = <b>Backups.</b> This bot takes none by itself. Erasing does not change any copies that its owner keeps.
ask-forget =
    <b>Erase your data?</b> The bot will erase your Telegram id, name, settings and games against bots. You will lose your history, stats and rating. You become anonymous in past matches, and the others keep their results.

    This cannot be undone.
ask-forget-seats = ⚠️ You will leave every match that is in play. One that has no other people will end.

## Hints and the review

hint-bid = 💡 Bid { $bid }
hint-play = 💡 Play { $card }
hint-only = 💡 There is no choice: { $card }
hint-alike = 💡 Any card that you may play will do: they are equals.
hint-prospect = { $bid }: made { $chance }% · { $points } points on average
hint-hinders = This bid costs your rivals more.
hint-bid-for-match = With this score, it is your best chance to win the match.
hint-for-match = { $other } gains more in this round, but with this score it is less likely to win you the match.
hint-safer = However the cards lie, it is no worse than { $other }, and sometimes it is better.
hint-chance = You then make your bid { $chance }% of the time.
hint-close = { $other } is about as good.
hint-lost = Your bid is as good as lost.
hint-own-bid = You then make your bid { $chance }% of the time, against { $otherwise }% with { $other }.
hint-their-bid = It hurts { $name }, who then makes their bid { $chance }% of the time, against { $otherwise }% after { $other }.
hint-points = On average it gains { $gain } points over { $other }.
review-title = 🔍 <b>Match review</b>
review-empty = There is nothing to review: you made no move that had a choice.
review-clean = Your decisions: { $decisions }. The expert finds no clear mistake.
review-found = Your decisions: { $decisions }. { $shown ->
    [1] One could be better.
    [2] Two could be better.
   *[other] These three cost the most.
}
review-cost = <b>{ $number }. Cost: ≈{ $cost } { $cost ->
    [one] point
   *[other] points
}</b>
review-your-bid = ❌ You bid: <b>{ $choice }</b>
review-your-lead = ❌ You led: <b>{ $choice }</b>
review-your-play = ❌ You played: <b>{ $choice }</b>
review-better = ✅ The expert prefers: <b>{ $choice }</b>
review-chances = The bid is made { $chance }% of the time your way, and { $better }% the expert’s.
review-key = <i>A cost is how many points a decision gives away to your rivals, on average. The expert judges by what you could see, not by how the cards lay, and its figures are estimates.</i>
reason-sure-tricks = Your trumps alone were sure of { $tricks } { $tricks ->
    [one] trick
   *[other] tricks
}, however the cards lay. Count those first, and never bid fewer.
reason-long-trumps = You held { $trumps } trumps, where an average hand has { $usual }. Extra trumps take tricks even when they are low, so bid for them.
reason-spare-tricks = The others had left { $spare } of the { $size } tricks unclaimed. When they bid low they duck, and the spare tricks come to you.
reason-uncounted = Your bid left { $card } out of the count. Played for a trick, it takes one { $chance }% of the time.
reason-pays-more = A bid of { $better } pays { $high } rather than { $low }, which is worth the risk here. When in doubt between two bids, take the higher.
reason-crowded = The others had already claimed { $claimed } of { $size }, so your bid did not fit. When the tricks are fought over, count only the solid ones.
reason-doubtful = Your bid counted on { $card }, which { $chance ->
    [0] all but never takes a trick
   *[other] takes a trick only { $chance }% of the time
}. Leave such a card out of the count.
reason-sure-trumps = { $cards } { $count ->
    [one] is a sure trick
   *[other] are sure tricks
}, enough for your bid, so taking this one made too many. Count your top trumps before you take a trick.
reason-unwanted-trick = { $made } takes this trick { $chance }% of the time, { $needed ->
    [0] and you wanted no more. Once the bid is made, play the card that is surest to lose.
   *[other] while your other cards could bring in the { $needed } that you needed. With winners to spare, let a trick go.
}
reason-kept-danger = { $card } stayed in your hand, and takes a trick later { $chance }% of the time, against { $otherwise }% after { $better }. When you risk a trick too many, plan how to be rid of such a card.
reason-kept-stronger = You kept { $better }, which takes a later trick { $chance }% of the time. { $made } would take one { $otherwise }% of the time. When you risk a trick too many, spend the stronger card first.
reason-kept-weaker = You kept { $better }, which takes a later trick { $chance }% of the time. { $made } would take one { $otherwise }% of the time. When you are short of tricks, spend the weaker card first.
reason-overpaid = { $better } takes this trick just as surely, and keeps { $made } for another. Win with the lowest card that is enough.
reason-into-void = { $name } had shown that they lack this suit, so { $made } can be ruffed. Remember who has not followed, and do not lead a winner into them.
reason-passed-trick = { $better } takes this trick { $chance }% of the time, and you still needed { $needed }. When tricks are scarce, take them as they come.
reason-spoiled-winner = You were short of tricks, and { $card } could have taken one: { $otherwise }% of the time after { $better }, but { $chance }% your way. Plan how each such card will get its trick.
reason-deny-trick = { $name } still needed { $needed }. After { $better } they more often fall short: their bid is made { $chance }% of the time, not { $otherwise }%. Keep tricks from a rival who needs them.
reason-force-trick = { $name } { $needed ->
    [0] wanted no more tricks
   *[other] wanted just { $needed } more
}. After { $better } they more often take too many: their bid is made { $chance }% of the time, not { $otherwise }%. Push tricks on such a rival.
verdict-title = 🎓 <b>Verdict</b>
verdict-close = Decisions within a point of the expert’s: { $close } of { $decisions }.
verdict-result = Your result against your rivals’ average: { $points }
verdict-cards = • the cards dealt: { $points }
verdict-play = • your decisions: { $points }
verdict-rest = • rivals’ play and chance: { $points }
verdict-habit = What cost most: { $habit }. { $count ->
    [1] Once
    [2] Twice
   *[other] { $count } times
}, for ≈{ $cost } { $cost ->
    [one] point
   *[other] points
}.
habit-low-with-trumps = bidding too low with good trumps
habit-low = bidding too low
habit-high = bidding too high
habit-unwanted-tricks = taking tricks that you do not need
habit-dangerous-cards = keeping cards that later take a trick too many
habit-passing-tricks = passing up tricks that you need
habit-wasting-winners = spending your winners at the wrong time
habit-sparing-rivals = letting rivals make their bids

## My games

games-title = <b>My games</b>
games-answer = Waiting for your answer
games-turn = Your turn
games-stand-in = A stand-in has your seat
games-paused = Paused
games-playing = In play
games-lobby = Gathering players
games-left = You have left
games-round = round { $number } of { $rounds }

## The clock, pauses, votes

clock-yours = ⏰ In 30 seconds a bot moves for you
clock-warning = ⏰ In 30 seconds a bot makes the move
clock-extended = ⏱ Three more minutes
clock-silent = 💤 { $name } has been silent for a day
you-missed = ⌛ Time ran out, and a bot moved for you. Miss the next turn too, and a stand-in takes over.
you-are-idle = A bot is playing for you while you are away. The seat is still yours.
you-left = You have left this match.
you-left-free = You have left the match, and a bot plays on. You can return while nobody else has the seat.
left-is-loss = If it is played out without you, it counts as your loss.
left-is-no-loss = It does not count as your loss.
seat-free = 🪑 { $name } has left: a seat is free
paused-by = ⏸ { $name } has paused the match
paused-long = It has been paused for a day. Go on, or close the table?
vote-stop = 🗳 <b>{ $name } asks to stop the match.</b>
vote-live = 🗳 <b>{ $name } asks for live pace, with a clock.</b>
vote-two-minutes = Most of the players must agree within two minutes.
vote-a-day = Most of those who answer within a day decide.
vote-most = Most of the players must agree.
vote-ayes = For: { $names }
vote-noes = Against: { $names }
vote-over = 🗳 The vote is over.
slowed-by = 🐢 { $name } has switched to relaxed pace
outvoted-stop = 🗳 The vote is to play on
outvoted-live = 🗳 The pace stays as it is

## When something is in the way

stand-ins = 🤖 Stand-in for { $names }
unreachable = ✉️ The bot cannot write to { $names }
paused = ⏸ Paused until a player is back
away =
    🤖 The bot cannot reach a player, so a stand-in is playing.
    { $names }, to get your cards back, unblock the bot and send it /start
away-waiting =
    ✉️ The bot cannot reach a player, and the match will wait.
    { $names }, to get your cards, open the bot's chat, unblock it and send /start
away-paused =
    ⏸ The bot cannot reach any player, so the match is paused.
    { $names }, to go on, unblock the bot and send it /start
    Anyone can free the table with /stop
away-nobody = ✅ The match goes on.
away-past = This match has since ended.
cut-off = ⚠️ The bot cannot write to the group, or to this table's topic. The match goes on here.
cut-off-lobby = ⚠️ The bot cannot write to the group, or to this table's topic. Ask an admin to let it write again, or play here: bots will take the free seats.
damaged = ⚠️ This match cannot go on: a fault on the bot's side has damaged it. Sorry. Your other matches are safe.
restored = ♻️ The bot has been restored from a backup, so the latest moves may be lost, and play goes on from here. Rounds that had not begun have been dealt afresh.

## Questions

ask-stop = Stop the match? It cannot be finished later.
ask-stop-of = { $name }, this question is for you.
ask-stop-vote = The other players will be asked. To leave without stopping it: /leave
ask-move = Which move do you mean?
ask-stop-anonymous = An anonymous admin confirms with a command: <code>/stop now{ $number }</code>
ask-close = Close the table? The match has not begun.
ask-restart = You are already playing the bots, in round { $number } of { $rounds }. Go on, or start again?
ask-hint = A hint marks this match “with hints” in your history, and its score is kept apart from your others. Show it?
ask-restart-free = A game that is replaced in its first round stays out of your stats.
ask-table = There are several tables. Which one?
ask-table-to-stop = Which table do you want to stop?
ask-menu = What would you like to do?

## Short answers

notice-bid = You bid { $bid }
notice-played = You play { $card }
notice-sat = You have a seat. Your cards will come in the bot’s chat.
notice-left = You have left the table.
notice-begun = Bots will take the free seats.
notice-stopped = The table is closed.
notice-below = The answer is in the chat.
notice-reviewing = The expert is going through the match. It takes a few seconds.
notice-saved = Saved.
notice-saved-for-later = Saved for your next game.
notice-left-match = You have left the match, and a bot plays on.
notice-took-seat = The seat is yours. Your cards will come in private.
notice-back = Welcome back. You make your own moves again.
notice-paused = The match is paused.
notice-resumed = The match goes on.
notice-more-time = Three more minutes.
notice-handed-over = A stand-in takes over.
notice-voted = Your vote is counted.
notice-said = You say: { $words }
notice-on-waitlist = You are number { $place } in line. The bot will write to you when a table opens.
notice-left-waitlist = You have left the line.
notice-forgotten = Your data is erased. If you write to the bot or tap one of its buttons again, it will meet you as a new player.
notice-turning = Turning the page.
notice-kept = Nothing has changed.
refused-table-gone = This table is already closed.
refused-not-started = The cards have not been dealt yet.
refused-already-started = The match has already begun.
refused-last-person = You are the only person at the table. To end the match: /stop
refused-table-full = All three seats are taken.
refused-already-seated = You already have a seat.
refused-not-seated = You have no seat at this table.
refused-waiting-for-guests = The deal follows once everyone has opened the bot's chat.
refused-waiting-for-answers = The deal waits for answers. After { $minutes } minutes with none, you can start without them.
refused-own-seat-taken = Your seat is taken. You cannot have another, as you have seen its cards.
refused-sat-before-erasure = You had a seat in this match before you erased your data, and have seen its cards. You can join the next one.
refused-once-a-round = Each player can do that once a round.
refused-too-late = That has already been settled.
refused-own-turn = It is your own turn: the table is waiting for you.
refused-paused = The match is paused. To go on: /resume
refused-not-paused = The match is not paused.
refused-no-clock = A game against bots has no clock: it waits for as long as you like.
refused-vote-on = Another vote must end first.
refused-outvoted = You have asked for that in this round already. You can ask again in the next, or go at any time: /leave
refused-just-sat = You have only just sat down: make a move first.
refused-may-not-set = Only those at the table and admins can change its settings.
refused-host-only = Only the table’s host can do that.
refused-guest-only = This is a private bot, and you are a guest here. Only its regular players can open a table.
refused-blocked = The bot’s owner has blocked you.
refused-group-blocked = The bot’s owner has blocked this group.
refused-blocking-owner = An owner cannot be blocked.
refused-not-blocked = That id is not blocked. For the list: /unblock
notice-bad-id = Give a Telegram id, which is a number. A group’s begins with a minus. For the busiest ones: /block
notice-bad-days = Give a number of days from 1 to 90, such as <code>/usage 30</code>.
refused-waitlist-full = Too many people are waiting at this table.
refused-too-much-talk = Wait a little before your next remark.
refused-too-many-rematches = You have just asked them twice. Try later, or open a new table.
refused-nobody-to-hear = The bots cannot hear you.
refused-stale-button = This button is old: that move has been made.
refused-redealt = Your cards may have changed. Bid from the new hand that is on its way.
refused-may-not-stop = Only its players and admins can stop a match.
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
notice-not-a-command = Tap a button, or type a move: 3, pass, QH, king of spades. A new match: /new. Your cards: /table. Help: /help
notice-failed = Something went wrong on the bot's side. Please try again.
notice-not-saved = The bot cannot save anything just now, so nothing has changed. Please try again shortly.
notice-not-shown = The bot could not show the table. Your moves are saved. Try /table
notice-damaged = This match is damaged, and cannot be opened. Sorry.
notice-unlisted-group = Sorry, this is a private bot, and this group is not on its list. The bot’s owner can add it by its id: { $id }
notice-unlisted-person = Sorry, this is a private bot for a few groups. If you are in one, take a seat there first, and then come back. Your id, for the bot’s owner: { $id }
refused-too-fast = Too fast. Please wait a few seconds.
refused-too-many-tables = You already sit at { $most } tables, which is the limit. Finish one, or close it with /stop
notice-late = That reached the bot too late, so it was not carried out. Send it again if you still want it.
notice-bad-top = Give the largest hand, from 1 to 11 cards. For example, <code>/new 4</code> is a match of 8 rounds.
notice-no-table = There is no open table here.
notice-no-game = You have no match in play.
refused-lobby-open = A table is already open: take a seat.
refused-own-lobby-open = You already sit at an open table. To open another, close this one: /stop
refused-match-on = You are already playing at a table here.
notice-seat-gone = You have no seat at this table any more.
refused-no-room = There are already { $most } tables here, which is the limit.
refused-admins-only = Only admins change the group's settings. Your own are in the bot's chat: /settings
notice-may-not-pin = The bot may not pin messages here, so pins are now off. Give it that right, and turn them on again: /settings
notice-private-only = That command works in the bot's own chat.
notice-bad-setting =
    After /settings, give a name and a value:
    top 1…11
    sixes free or wild
    must_trump on or off
    fixed_dealer on or off
    level easy, normal or expert
    pace live or relaxed
    language ru or en
    pins on or off
    talk on or off
refused-anonymous = An anonymous sender cannot be sent cards. Use the buttons under the table.
notice-group-only = That command is for groups. Here you can play against bots.
notice-invite-in-private = Invitations are made in the bot’s own chat. Here you can simply open a table.
notice-invitation-gone = This invitation no longer works. Ask for a new link, or open a table yourself.
notice-no-seat = You have no seat at that table: one is held for only { $minutes } minutes. Go back to the group and tap Join.
notice-not-your-match = Others are playing at that table, so you have no cards there.
refused-solo-only = Hints are only for games against bots in the private chat.
refused-no-hints-today = The deal of the day is played without hints.
refused-daily-tried = You have had your try at today’s deal. There is a new one tomorrow.
refused-daily-unfinished = A day’s cards are shown only to those who have played its deal to the end.
notice-reminder-on = From tomorrow the bot will remind you once a day, unless you have played already.
notice-reminder-off = There will be no more reminders.
notice-double-tap = A double tap counts once.
notice-not-your-question = That question is for someone else. To ask for yourself: /stop
notice-no-game-to-hint = Hints are for a game against bots, and you have none in play.
notice-nothing-to-review = You have no ended match to review yet.
refused-not-yours-to-review = Only a match’s own players get a review of it.
refused-review-afterwards = The review comes once the match is over.
notice-nothing-to-export = No match has ended yet, so there is no record.
notice-bad-export = /export sends the record of the last match, and <code>/export csv</code> all results for Excel.
notice-no-files = The file could not be sent: the bot may not be allowed files here. You can download your own matches in its private chat.
notice-hint-in-lesson = In the lesson, follow the 🎓 line. A game against bots has a Hint button.
refused-not-over-yet = The cards are revealed once the match is over.
notice-anonymous-stats = The bot cannot tell who an anonymous sender is. Tap the button, and your name and stats will appear in the chat.
notice-nothing-stored = The bot stores nothing about you.

## Welcome and help

welcome-group =
    🃏 <b>Alenkin</b> is a card game for three: bid a number of tricks, then take exactly that many.

    Cards arrive in private; tricks and scores appear here. If you are fewer than three, bots fill in.
welcome-private =
    🃏 <b>Alenkin</b> is a card game for three: bid a number of tricks, then take exactly that many.

    Play against two bots, or invite friends with a link: you need no group. A first match is 8 rounds, about ten minutes.
way-to-app = Tap the button to see the table and play there.
help-group =
    /new — open a table
    <code>/new 4</code> — up to 4 cards, 8 rounds
    /join, /leave — sit down, get up
    /begin — start with bots
    /table — show the table
    /score — the score, round by round
    /pause, /resume — take a break, go on
    /stop — stop the match
    /history — past matches
    /stats — your stats here
    /top — the league
    /daily — the deal of the day
    /export — the last match as a file
    <code>/export csv</code> — results for Excel
    /settings — settings
    /rules — the rules
    /privacy — what the bot stores
help-private =
    /new — play the bots
    <code>/new 4</code> — up to 4 cards, 8 rounds
    /invite — a table for friends, by a link
    /daily — the deal of the day
    /table — show your cards
    /games — my games
    /score — the score, round by round
    /pause, /resume — take a break, go on
    /hint — a hint, against bots
    /review — review your last match
    /leave — leave the match
    /stop — stop the match
    /history — past matches
    /stats, /top — your stats, places
    /export — the last match as a file
    <code>/export csv</code> — results for Excel
    /settings — settings
    /rules, /learn — rules, a lesson
    /privacy — what the bot stores
    /forget — erase my data

    You can also type a move: 3, pass, QH, king of spades.
primer =
    <b>The rules in five lines</b>
    1. Each round, bid a number of tricks and take exactly that many.
    2. Follow suit, or play any card if you cannot. ♦️ is always trumps.
    3. The highest trump takes the trick, or else the highest card of the suit led.
    4. A black six may be played at any time.
    5. An exact bid scores 10 a trick (5 for zero); a miss, 1 a trick. The second half counts ×3.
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

    <b>House rules</b> (in a table's settings). A shorter match of 14 or 8 rounds. <i>Sixes as jokers</i> (wild sixes) have no suit, and are called as they are played: “take” beats everything, and the later of two wins; “blank” cannot win. The first ordinary card sets the suit*. <i>Trumping required:</i> if you cannot follow suit, play a trump or a black six. <i>Always one dealer:</i> the deal passes only to a rematch.

    <i>* Published accounts are silent or differ here, so this is the table's ruling.</i>

## The owner

help-owner =
    <b>For you, as the owner</b>
    /usage — use by day, and problems
    /block, /unblock — a person or a group
    /warn — warn the tables of a restart
usage-title = <b>Usage</b> · tables in play now: { $in_play }
# The next five head a table, and have six letters at most.
usage-day = Day
usage-people = People
usage-tables = Tables
usage-finished = Done
usage-abandoned = Quit
usage-key = A match counts on the day of its deal. <i>Done:</i> played to the end. <i>Quit:</i> stopped, or untouched for two days. More days: <code>/usage 30</code>
block-how = Send /block with the id of a person or a group. The bot frees their seats or stops their tables, and refuses them from then on.
block-busiest = <b>The busiest in the last week</b>
block-effect-person = Blocked. Their seats have been freed, and their games against bots have ended.
block-effect-group = Blocked. The group’s tables have been stopped.
block-effect-unknown = Blocked, though the bot does not know this id. Check it: a group’s begins with a minus.
block-undo = To undo:
unblock-list = <b>Blocked: { $count }</b>
unblock-nobody = Nobody is blocked.
unblock-done = No longer blocked.
restart-warning = 🔧 The bot will restart in a few minutes. Your match is saved, and will go on from the same place.
restart-warned = { $count ->
    [0] No match is in play, so you can restart now.
    [one] The one table in play is being warned. Give it a minute, then restart.
   *[other] The { $count } tables in play are being warned. Give them a minute, then restart.
}
problem-backup =
    ⚠️ <b>The backup has failed.</b> The bot tries again every hour, and keeps the older ones. Run <code>alenkin check</code> on the server.
    <code>{ $cause }</code>
problem-disk =
    ⚠️ <b>The disk is nearly full.</b> Free some space: on a full disk the bot can take no moves.
    <code>{ $cause }</code>
problem-second-poller = ⚠️ <b>Another program is using this bot’s token,</b> so some taps and commands go to it. Stop it. If it is not yours, get a new token from @BotFather.

## The bot's menus and profile

menu-new-group = Open a table
menu-new-private = Play against bots
menu-join = Take a seat
menu-invite = Invite friends with a link
menu-table-group = Show the table
menu-table-private = Show my cards
menu-history = Past matches
menu-stats = My stats
menu-top = The league
menu-daily = The deal of the day
menu-games = My games
menu-settings = Settings
menu-app = Play
menu-help = All commands
profile-short = Alenkin: an exact-bid card game for three. Play with friends, by a link or in a group, or against bots.
profile =
    Alenkin is a Russian card game for three: bid a number of tricks, then take exactly that many.

    Play here against two bots, invite friends with a link, or add the bot to your group. Your cards always arrive in private.

## The graphic table

app-tagline = Bid your tricks, and take exactly that many
app-home = My games
app-new-solo = New game against bots
app-how-to-play = How to play
app-with-friends = You can also add the bot to a group, and open a table there.
app-controls =
    <b>At the table.</b> Tap a card to lift it and again to play it, or drag it to the middle. Do that before your turn, and the card waits for it. A tap on the felt hurries the others’ moves.
    <b>With a keyboard.</b> ← and → pick a card, digits pick a bid, Enter confirms, and Esc cancels.
app-menu = Menu
app-close = Close
app-lobby-open = Friends join from the group. Bots can take the free seats.
app-lobby-invite = Send friends the link. The cards are dealt once three have sat down.
app-lobby-join = Take a seat to play.
app-copy-link = Copy the link
app-copied = The link is copied.
app-remove = Remove
app-rematch = Rematch
app-rematch-asked = You are asked to a rematch.
app-talk = Say something
app-bids = { $bids } of { $tricks } { $tricks ->
    [one] trick
   *[other] tricks
} bid
app-tricks = took { $taken } of { $bid }
app-lobby-full = The deal follows once everyone has answered.
app-awaited = no answer yet
app-wait = Wait for a seat
app-stop-waiting = Stop waiting
app-waiting = You are in line. The bot will write to you when a table opens.
app-watching = You are watching
app-trump = trump
app-trump-spoken = Diamonds are trumps
app-triple = points ×{ $times }
app-trick-taker = { $name } takes the trick
app-trick-yours = You take the trick
app-total = Points: { $total }
app-choose-bid = Choose your bid
app-confirm-bid = { $bid ->
    [0] Bid no tricks
    [1] Bid 1 trick
   *[other] Bid { $bid } tricks
}
app-tap-again = Tap it again to play
app-tap-to-queue = Tap again to queue it
app-queued = It plays on your turn
app-take = Take
app-blank = Blank
app-last-trick = Last trick
app-exact = exact
app-over = over
app-under = under
app-cards = Cards
app-card = { $rank ->
    [J] jack
    [Q] queen
    [K] king
    [A] ace
   *[other] { $rank }
} of { $suit ->
    [S] spades
    [C] clubs
    [H] hearts
   *[D] diamonds
}
app-card-illegal = cannot be played now
app-card-queued = waits for your turn
app-played = { $name }: { $card }
app-sheet-key = Tricks taken/bid, then points. Exact bids are green.
app-sheet-empty = The first points come when this round ends.
app-you-win = You win!
app-chart = The totals after each round
app-on-table = On the table
app-hand = Your cards
app-your-choice = Your choice
app-experts-choice = The expert’s
app-earlier-tricks = Earlier tricks
app-retry = Try it again
app-retry-title = Second try
app-retry-bid = Choose a bid
app-retry-card = Choose a card
app-retry-now = This time: bid { $bid }, took { $taken } · +{ $points }
app-retry-then = In the match: bid { $bid }, took { $taken } · +{ $points }
app-retry-note = The cards are the same, and the expert plays for your rivals. It does not count.
app-retry-anew = Once more
app-to-review = To the review
app-ask-leave = Leave the match? A bot will play on for you.
app-ask-restart = Give up your current game, and start a new one?
app-change-vote = Change my vote
app-cannot-write = The bot cannot write to you, so keep this page open to play. For your cards and alerts in the chat, tap Start there.
app-stop-by-vote = The other players will be asked.
app-rematch-in-group = The bot cannot tell that you are in this group. Tap Rematch there.
app-solo-note = These apply to your next game, and to one in which you have not moved yet.
app-set-length = Length
app-about-sixes = They have no suit. You call each “take”, which beats everything, or “blank”.
app-about-trump = With no card of the suit led, you must play a trump or a black six.
app-about-dealer = The dealer bids last.
app-set-level = Bots
app-set-pace = Pace
app-set-language = Language
app-set-colours = Four-colour deck
app-about-colours = Clubs are green, and diamonds blue.
app-set-motion = Reduce motion
app-set-forced = Play for me when I have no choice
app-about-forced = Nobody else sees a difference.
app-set-alerts = Alerts with a sound
app-about-alerts = When you are away from the table and the others wait, your cards come with a sound.
app-set-alert-timing = Alerts in the chat
app-set-talk = Show table talk
app-about-reminder = A message about the deal of the day, unless you have played it.
app-about-daily = The same cards for everybody
app-daily-earlier = You have not finished this one. Play it out or stop it, and today’s will open.
app-result-copied = Your result is copied.
app-back = Back
app-replay = Replay with all hands open
app-as-dealt = The hands as they were dealt
app-previous-round = Back a round
app-previous-trick = Back a trick
app-next-trick = Next trick
app-next-round = Next round
app-matches = Matches
app-wins = Wins
app-win-streak = Wins in a row
app-exact-streak = Exact bids in a row
app-best = best { $best }
app-drawn = { $drawn } drawn
app-bids-by-size = Bids, by the size of the hand
app-mean-scores = Mean totals, with no stand-in
app-rating-chart = { $count ->
    [1] The rating over one match
   *[other] The rating over the last { $count } matches
}
app-no-league = That league is open only to its group’s members.
app-offline = Reconnecting…
app-not-sent = There is no connection. Please try again.
app-signed-out = Close this page, and open the table again from the bot’s chat.
app-not-found = That table is not open to you.
app-bad-request = The bot did not understand that. Close the table, and open it again.
