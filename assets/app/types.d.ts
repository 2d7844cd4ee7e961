// Generated from src/web by `UPDATE_TYPES=1 cargo test --lib types`.

export type View = { id: number, version: number, phase: "lobby" | "closed" | "playing" | "over", title: string, is_solo: boolean,
/**
 * Solo, and neither the lesson nor a deal of the day.
 */
is_solo_game: boolean, is_by_invitation: boolean, is_rematch: boolean,
/**
 * The link to send to friends, for a seat in this lobby or a place in line.
 */
invite_link: string | null,
/**
 * The rematch of this table in which a seat is kept for the reader.
 */
rematch: number | null,
/**
 * In seat order. A lobby may have fewer than three.
 */
players: Array<Player>,
/**
 * The reader's seat.
 */
seat: number | null, hand: Array<string>, commands: Array<Command>,
/**
 * The table's settings: all values in a lobby, and later those that hold.
 */
choices: Array<Choice>, game: Game | null, is_daily: boolean,
/**
 * The result of a deal of the day that was played out.
 */
daily: Daily | null, };

export type Player = { name: string,
/**
 * What a command calls them. `None` for a computer.
 */
person: number | null,
/**
 * The first letter of their name. `None` for a computer.
 */
initial: string | null, is_stand_in: boolean,
/**
 * Whether a lobby is waiting for them to answer, or to open the bot.
 */
is_awaited: boolean, };

export type Command = { "kind": "move", turn: number, choice: string, } | { "kind": "sit", any_computer: boolean, } | { "kind": "wait" } | { "kind": "leave" } | { "kind": "remove", person: number, } | { "kind": "begin" } | { "kind": "say", remark: string, } | { "kind": "set", setting: string, } | { "kind": "more_time", since_version: number, } | { "kind": "hand_over", since_version: number, } | { "kind": "back" } | { "kind": "pause" } | { "kind": "resume" } | { "kind": "stop", lobby_only: boolean, } | { "kind": "ballot", since_version: number, agrees: boolean, };

export type Choice = {
/**
 * Its name and its value, such as `top:4`.
 */
setting: string, label: string, is_chosen: boolean, };

export type Game = { rounds: number, round: Round,
/**
 * The round before, until this one has a finished trick. The page plays back its end.
 */
previous: Round | null, sheet: Array<Score>,
/**
 * The cards that are played with a call.
 */
wild: Array<string>, turn: number | null,
/**
 * Why the reader may not play the cards that have no command, on their turn.
 */
illegal: Refusal | null,
/**
 * The turn to name in asking for a hint, if one can be had.
 */
hint_turn: number | null, clock: Clock | null,
/**
 * Why the match is paused, if it is.
 */
pause: string | null, vote: Vote | null, notes: Array<string>, remarks: Array<Remark>,
/**
 * The commitment to the deals.
 */
fair_code: string | null, lesson: Lesson | null, ending: Ending | null, };

export type Round = { number: number, size: number, multiplier: number, dealer: number, bids: [number | null, number | null, number | null],
/**
 * The last one is unfinished if it has no taker.
 */
tricks: Array<Trick>, };

export type Trick = { leader: number,
/**
 * As in a record, from the leader on.
 */
plays: Array<string>, taker: number | null, };

export type Score = { multiplier: number, bids: [number, number, number], taken: [number, number, number], points: [number, number, number], };

export type Clock = { left: number, length: number, };

export type Vote = { is_to_stop: boolean, by: string,
/**
 * Whether it lasts a day, and not two minutes.
 */
is_slow: boolean, ballots: [boolean | null, boolean | null, boolean | null],
/**
 * How the match would count if it passed.
 */
consequences: Array<string>, };

export type Remark = { seat: number, words: string,
/**
 * The version at which it was said.
 */
version: number, };

export type Lesson = { note: Array<string>,
/**
 * On the last round that has ended.
 */
verdict: string | null, summary: string | null, };

export type Ending = { is_played_out: boolean, places: [number, number, number], winners: [boolean, boolean, boolean], counting: Array<string>,
/**
 * A heading, and a line for each player of the series. It is empty after a first match.
 */
series: Array<string>,
/**
 * What the match has changed in the league. Each paragraph's first line is its heading.
 */
news: Array<Array<string>>, has_rematch: boolean, has_review: boolean, };

export type Home = {
/**
 * The most urgent first.
 */
tables: Array<Listing>, language: string,
/**
 * The rules of their next solo game.
 */
solo: Array<Choice>, personal: Array<Choice>,
/**
 * Each remark of table talk, and its words.
 */
phrases: Array<[string, string]>, };

export type Listing = { id: number, title: string, status: string, awaits_me: boolean, is_solo_game: boolean, players: Array<string>, round: number | null, rounds: number, };

export type Hint = { text: string,
/**
 * `None` if any move will do.
 */
choice: string | null, };

export type Review = { decisions: number, mistakes: Array<Mistake>,
/**
 * Paragraphs, each a list of lines.
 */
verdict: Array<Array<string>>, };

export type Mistake = {
/**
 * How many moves of the match came before it.
 */
from: number, round: Round, hand: Array<string>, made: string, better: string, cost: number, reason: string,
/**
 * How the chance of making the bid differs, if it does.
 */
chances: string | null, };

export type Retry = { round: Round, moves: Array<string>, hand: Array<string>, legal: Array<string>,
/**
 * `None` until the round is over.
 */
outcome: Outcome | null,
/**
 * How it really ended, unless the match was stopped first.
 */
original: Outcome | null, };

export type Outcome = { bid: number, taken: number, points: number, };

export type Consequences = { stop: Array<string>, leave: Array<string>, restart: Array<string>, };

export type History = {
/**
 * Newest first.
 */
matches: Array<PastMatch>,
/**
 * The `before` of the next page, if there is one.
 */
older: string | null, };

export type PastMatch = { id: number, title: string,
/**
 * In Unix milliseconds.
 */
ended_at: number, played: number, rounds: number, names: Array<string>, totals: [number, number, number], winners: [boolean, boolean, boolean], };

export type Replay = { title: string, players: Array<Player>,
/**
 * The reader's seat, if they held it at the end.
 */
seat: number | null, wild: Array<string>, sheet: Array<Score>,
/**
 * How many rounds it has if it is played out.
 */
length: number,
/**
 * A stopped match has one more than its sheet.
 */
rounds: Array<OpenRound>,
/**
 * The day whose result it has, if it was a deal of the day.
 */
day: number | null, };

export type OpenRound = { round: Round,
/**
 * As they were dealt.
 */
hands: [Array<string>, Array<string>, Array<string>], };

export type Stats = { name: string,
/**
 * The kinds of rival against which they have stats.
 */
tabs: Array<Tab>, matches: number, wins: number, win_share: number,
/**
 * The present run, and the best.
 */
win_streak: [number, number], exact_streak: [number, number], unfinished: number, all_bids: BidShares,
/**
 * Each hand size that they have played, with its bids.
 */
bids: Array<[number, BidShares]>,
/**
 * Each kind of match, with their mean and best total in it.
 */
scores: Array<[string, number, number]>,
/**
 * Each rival's name, and the matches won, drawn and lost.
 */
rivals: Array<[string, [number, number, number]]>, ratings: Array<RatingChart>, };

export type BidShares = { rounds: number, exact: number, over: number, under: number, };

export type RatingChart = { league: string, rating: string,
/**
 * Before their latest matches, and after each.
 */
history: Array<number>, };

export type League = { id: number, title: string, leagues: Array<Tab>, boards: Array<Tab>, leaders: Array<Leader>,
/**
 * How the board is counted.
 */
key: string, champions: Array<Honour>, records: Array<Honour>, };

export type Tab = { key: string, label: string, is_chosen: boolean, };

export type Leader = { person: number, name: string, place: number, value: string, matches: number, is_qualified: boolean, is_me: boolean, };

export type Honour = { name: string,
/**
 * A month, or a record.
 */
what: string, value: string, };

export type Daily = { title: string,
/**
 * With `earlier`, another day's deal is still in play.
 */
status: "untried" | "playing" | "earlier" | "spent" | "finished",
/**
 * The days in a row.
 */
streak: number, result: DailyResult | null, };

export type DailyResult = { table: number,
/**
 * The reader, the expert, and then the people whom they play with.
 */
tries: Array<Try>,
/**
 * Where they stand among everybody.
 */
rank: Array<string>, rounds: Array<DailyHand>, link: string, words_to_share: string, };

export type Try = { name: string,
/**
 * Each round's bid, tricks and points.
 */
rounds: Array<[number, number, number]>, };

export type DailyHand = { cards: Array<string>, multiplier: number,
/**
 * Everybody's mean points and commonest bids, once somebody else has finished.
 */
field: [number, string] | null, };

export type Refusal = { code: string, args: Record<string, string | number>, };
