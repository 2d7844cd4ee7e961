//! The part of a view that describes a match. Lists of three are in seat order.

use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;

use super::error::Refusal;
use crate::{
    game::{self, Cards, Move, Rules, Seat, SeatView},
    i18n::{Phrase, Wording, counting, lesson, plain, talk},
    stats,
    table::{
        Command, Language, MatchView, Motion, OwnSeat, Rejection, Right, Said, Stage, TableView,
    },
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Game {
    rounds: u8,
    round: Round,
    /// The round before, until this one has a finished trick. The page plays back its end.
    previous: Option<Round>,
    sheet: Vec<Score>,
    /// The cards that are played with a call.
    wild: Vec<String>,
    turn: Option<u8>,
    /// Why the reader may not play the cards that have no command, on their turn.
    illegal: Option<Refusal>,
    /// The turn to name in asking for a hint, if one can be had.
    hint_turn: Option<u16>,
    clock: Option<Clock>,
    /// Why the match is paused, if it is.
    pause: Option<String>,
    vote: Option<Vote>,
    pub notes: Vec<String>,
    remarks: Vec<Remark>,
    /// The commitment to the deals.
    fair_code: Option<String>,
    lesson: Option<Lesson>,
    pub ending: Option<Ending>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    seat: u8,
    words: String,
    /// The version at which it was said.
    version: u32,
}

/// The lesson's teaching. Its texts have `<b>` tags, and no words of a user.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    note: Vec<String>,
    /// On the last round that has ended.
    verdict: Option<String>,
    summary: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Round {
    number: u8,
    size: u8,
    multiplier: u16,
    dealer: u8,
    bids: [Option<u8>; 3],
    /// The last one is unfinished if it has no taker.
    tricks: Vec<Trick>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trick {
    leader: u8,
    /// As in a record, from the leader on.
    plays: Vec<String>,
    taker: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Score {
    multiplier: u16,
    bids: [u8; 3],
    taken: [u8; 3],
    points: [u16; 3],
}

/// In milliseconds. It is no time of day, since a phone's clock may be wrong.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clock {
    left: u32,
    length: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Vote {
    is_to_stop: bool,
    by: String,
    /// Whether it lasts a day, and not two minutes.
    is_slow: bool,
    ballots: [Option<bool>; 3],
    /// How the match would count if it passed.
    consequences: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    is_played_out: bool,
    places: [u8; 3],
    winners: [bool; 3],
    counting: Vec<String>,
    /// A heading, and a line for each player of the series. It is empty after a first match.
    pub series: Vec<String>,
    /// What the match has changed in the league. Each paragraph's first line is its heading.
    pub news: Vec<Vec<String>>,
    has_rematch: bool,
    has_review: bool,
}

impl Game {
    pub fn new(words: Wording, state: &MatchView, now: Timestamp) -> Self {
        let (table, public) = (words.view, &state.public);
        let (rules, round) = (public.rules(), public.round());
        let previous = public.rounds().nth_back(1).filter(|_| round.tricks().is_empty());
        let remark = |said: &Said| {
            let words = talk::phrase(words.language, said.remark);
            Some(Remark {
                seat: state.seats.seat_of(said.by)?.number(),
                words,
                version: said.version,
            })
        };
        let hint_turn = table.commands.iter().find_map(|command| match command {
            Command::Hint { turn } if !table.is_lesson => Some(*turn),
            _ => None,
        });
        Self {
            rounds: rules.rounds(),
            round: Round::new(rules, round),
            previous: previous.map(|previous| Round::new(rules, previous)),
            sheet: Score::all(&public.sheet()),
            wild: texts(rules.wild_cards()),
            turn: public.turn().filter(|_| table.is_open()).map(Seat::number),
            illegal: table.own().and_then(|own| illegal(&own.cards)),
            hint_turn,
            clock: Clock::new(table, state, now),
            pause: state.pause.map(|pause| match pause.by {
                Some(by) => plain!(words.language, "paused-by", name = words.name_of(by)),
                None => plain!(words.language, "paused"),
            }),
            vote: state.vote.map(|vote| Vote {
                is_to_stop: vote.motion == Motion::Stop,
                by: words.name_of(vote.by).to_owned(),
                is_slow: vote.until.is_some(),
                ballots: Seat::ALL.map(|seat| vote.ballot(seat)),
                consequences: match vote.motion {
                    Motion::Stop => counting::if_stopped(words, Some(vote.by)).into_lines(),
                    Motion::GoLive => Vec::new(),
                },
            }),
            notes: notes(words, state),
            remarks: state.remarks.iter().filter_map(remark).collect(),
            fair_code: state.commitment.map(|commitment| commitment.shown()),
            lesson: table
                .own()
                .filter(|_| table.is_lesson)
                .map(|own| Lesson::new(words.language, own)),
            ending: (!table.is_open()).then(|| Ending::new(words, state)),
        }
    }
}

pub fn texts(cards: Cards) -> Vec<String> {
    cards.into_iter().map(|card| card.to_string()).collect()
}

fn illegal(own: &SeatView) -> Option<Refusal> {
    if own.public().turn() != Some(own.seat()) || own.public().round().is_bidding() {
        return None;
    }
    let mut suited = (own.hand() - own.public().rules().wild_cards()).into_iter();
    let why = suited.find_map(|card| own.check(Move::Play(card.into())).err())?;
    Some(Phrase::from(Rejection::Illegal(why)).into())
}

fn notes(words: Wording, state: &MatchView) -> Vec<String> {
    let (language, table) = (words.language, words.view);
    let has_missed = table.own().is_some_and(|own| own.activity.misses == 1 && !own.is_idle);
    let keys = [
        (has_missed, "you-missed"),
        (!table.is_seated() && table.known_seat().is_some(), "you-left"),
        (state.is_restored, "restored"),
        (state.pause.is_some_and(|pause| pause.offered), "paused-long"),
        (table.is_cut_off, "cut-off"),
    ];
    let mut notes = words.notes(state);
    notes
        .extend(keys.into_iter().filter(|(holds, _)| *holds).map(|(_, key)| plain!(language, key)));
    if let (Stage::Silent, Some(silent)) = (state.turn.stage, state.awaited) {
        notes.push(plain!(language, "clock-silent", name = words.name_of(silent)));
    }
    notes
}

impl Round {
    pub fn new(rules: Rules, round: &game::Round) -> Self {
        let trick = |trick: &game::Trick| Trick {
            leader: trick.leader().number(),
            plays: trick.plays().map(|(_, play)| play.to_string()).collect(),
            taker: trick.turn().is_none().then(|| trick.taker().number()),
        };
        let unfinished = (!round.is_over()).then(|| round.trick());
        Self {
            number: round.number(),
            size: round.hand_size(),
            multiplier: rules.multiplier(round.number()),
            dealer: round.dealer().number(),
            bids: round.bids().0,
            tricks: round.tricks().iter().chain(unfinished).map(trick).collect(),
        }
    }
}

impl Score {
    pub fn all(sheet: &game::Sheet) -> Vec<Self> {
        let score = |(number, score): (u8, &game::RoundScore)| Self {
            multiplier: sheet.rules.multiplier(number),
            bids: score.bids.0,
            taken: score.taken.0,
            points: score.points.0,
        };
        (1..).zip(&sheet.rounds).map(score).collect()
    }
}

impl Lesson {
    fn new(language: Language, own: &OwnSeat) -> Self {
        let (public, me) = (own.cards.public(), own.cards.seat());
        let ended = public.rounds().rfind(|round| round.is_over());
        Self {
            note: lesson::note(language, own),
            verdict: ended.and_then(|round| lesson::verdict(language, public, round, me)),
            summary: public.turn().is_none().then(|| lesson::summary(language, public)),
        }
    }
}

impl Clock {
    fn new(table: &TableView, state: &MatchView, now: Timestamp) -> Option<Self> {
        let countdown = state.countdown.as_ref()?;
        let left = table.deadline?.duration_since(now).try_into().unwrap_or_default();
        // A turn that its player has not been shown yet has extra time, which stays off the dial.
        let most = countdown.wait + countdown.left;
        let milliseconds = |span: Duration| span.as_millis() as u32;
        Some(Self {
            left: milliseconds(most.min(left)),
            length: milliseconds(countdown.spent + most),
        })
    }
}

impl Ending {
    fn new(words: Wording, state: &MatchView) -> Self {
        let (table, sheet) = (words.view, state.public.sheet());
        Self {
            is_played_out: sheet.is_complete(),
            places: sheet.places().0,
            winners: stats::winners(table).0,
            counting: counting::as_ended(words).into_lines(),
            series: Vec::new(),
            news: Vec::new(),
            has_rematch: sheet.is_complete() && !table.is_lesson && table.daily.is_none(),
            has_review: table.access.allows(Right::Review)
                && !sheet.rounds.is_empty()
                && !table.is_lesson,
        }
    }
}
