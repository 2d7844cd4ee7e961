//! A match together with who plays it.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{
    EndStatus, Event, Interruption, Motion, PaceChange, Pause, PersonId, Rejection, Said, Seats,
    Turn, Vote,
};
use crate::game::{BySeat, Commitment, Match, Move, Salt, Seat};

/// After this many missed turns in a row, a stand-in keeps the seat.
const MOST_MISSES: u8 = 2;

/// Who or what has made a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Author {
    Person,
    /// A person's only legal card, played at their wish.
    Forced,
    Computer,
    StandIn,
    /// A round's last trick.
    Rules,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchState {
    pub seats: Seats,
    pub game: Match,
    /// Who made each move so far, in order.
    pub authors: Vec<Author>,
    /// Set as the match ends.
    pub end_statuses: BySeat<EndStatus>,
    /// The seats whose people the bot cannot write to.
    pub unreachable: BySeat<bool>,
    pub turn_state: TurnState,
    pub is_hinted: bool,
    /// `None` if no commitment to the deals was shown at the start.
    pub salt: Option<Salt>,
    /// Follows from the salt and the deals. It is kept, since hashing them for every view is slow.
    pub commitment: Option<Commitment>,
}

/// The current turn, with any pause, vote or other interruption. It is stored as JSON, so its spellings
/// never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TurnState {
    pub turn: Turn,
    #[serde(rename = "attention")]
    activity: [Activity; 3],
    pub pause: Option<Pause>,
    pub vote: Option<Vote>,
    /// The last vote that has failed in this round, and who asked for it.
    pub outvoted: Option<(PersonId, Motion)>,
    /// What each person has already used in this round.
    pub(super) interruptions: Vec<(PersonId, Interruption)>,
    /// The round that was in play when the match came from a backup.
    pub restored_in: Option<u8>,
    /// Set if the pace was switched to relaxed in this round.
    pub slowed: Option<PaceChange>,
    /// The former holders whom an admin has removed from the group.
    pub removed: Vec<PersonId>,
    pub(super) remarks: Vec<Said>,
}

/// How closely a seat's person is following the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    /// How many turns they have missed in a row.
    pub misses: u8,
    /// The round and the index of the trick in which they last made a move themselves.
    pub last_chosen: (u8, u8),
}

impl Activity {
    pub(super) fn make_idle(&mut self) {
        self.misses = MOST_MISSES;
    }
}

impl TurnState {
    pub fn activity(&self, seat: Seat) -> Activity {
        self.activity[usize::from(seat.number())]
    }

    pub(super) fn activity_mut(&mut self, seat: Seat) -> &mut Activity {
        &mut self.activity[usize::from(seat.number())]
    }
}

impl MatchState {
    pub fn new(seats: Seats, game: Match, salt: Option<Salt>) -> Self {
        Self {
            commitment: salt.map(|salt| Commitment::of_match(&game, &salt)),
            seats,
            game,
            salt,
            authors: Vec::new(),
            end_statuses: BySeat::default(),
            unreachable: BySeat::default(),
            turn_state: TurnState::default(),
            is_hinted: false,
        }
    }

    /// Whether a stand-in has this seat until its person says that they are back.
    pub fn is_idle(&self, seat: Seat) -> bool {
        self.turn_state.activity(seat).misses >= MOST_MISSES
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        self.is_idle(seat) || self.unreachable[seat]
    }

    /// The people who are not away.
    pub fn attending(&self) -> impl Iterator<Item = PersonId> {
        let seats = Seat::ALL.into_iter().filter(|&seat| !self.is_away(seat));
        seats.filter_map(|seat| self.seats.players[seat].person())
    }

    /// Whether the bot can write to none of its people.
    pub fn is_deserted(&self) -> bool {
        self.seats
            .players
            .iter()
            .all(|(seat, player)| player.person().is_none() || self.unreachable[seat])
    }

    /// Who has asked for the pause, if anyone has. No move is taken until it is resumed.
    pub fn paused_by(&self) -> Option<PersonId> {
        self.turn_state.pause?.by
    }

    /// Whether a player has paused the match, or every person is away. Computers never play it out unseen.
    pub fn is_paused(&self) -> bool {
        self.paused_by().is_some() || self.attending().next().is_none()
    }

    pub fn is_played_out(&self) -> bool {
        self.game.public_view().turn().is_none()
    }

    pub fn moves_made(&self) -> u16 {
        Seat::ALL.into_iter().map(|seat| self.game.public_view().moves_by(seat)).sum()
    }

    pub(super) fn only_move(&self, seat: Seat) -> Option<Move> {
        match self.game.seat_view(seat).legal_moves()[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Makes a seat's move for its turn number `turn`, then any cards that play themselves.
    pub(super) fn play(
        &mut self,
        seat: Seat,
        author: Author,
        turn: u16,
        choice: Move,
    ) -> Result<Vec<Event>, Rejection> {
        if turn != self.game.public_view().moves_by(seat) {
            return Err(Rejection::StaleButton);
        }
        let mut events = Vec::new();
        self.apply(seat, choice, author, &mut events)?;
        while let Some((seat, forced)) = self.last_trick_move() {
            self.apply(seat, forced, Author::Rules, &mut events)?;
        }
        Ok(events)
    }

    /// A round's last trick plays itself, unless a wild six needs its call.
    fn last_trick_move(&self) -> Option<(Seat, Move)> {
        let view = self.game.public_view();
        let seat = view.turn().filter(|_| view.round().is_last_trick())?;
        Some((seat, self.only_move(seat)?))
    }

    fn apply(
        &mut self,
        seat: Seat,
        choice: Move,
        author: Author,
        events: &mut Vec<Event>,
    ) -> Result<(), Rejection> {
        let (number, before) = (self.moves_made(), self.game.public_view().round());
        let (round, trick) = (before.number(), before.tricks().len() as u8);
        self.game.apply(seat, choice).map_err(Rejection::Illegal)?;
        self.authors.push(author);
        events.push(match choice {
            Move::Bid(bid) => Event::BidMade { number, seat, bid },
            Move::Play(play) => Event::CardPlayed { number, seat, play },
        });
        if author == Author::Person {
            self.turn_state.activity_mut(seat).last_chosen = (round, trick);
        }
        if let Some(holder) = self.seats.holders.iter_mut().rfind(|holder| holder.seat == seat) {
            match author {
                Author::Person | Author::Forced | Author::Computer => holder.own_moves += 1,
                Author::StandIn => holder.stand_in_moves += 1,
                Author::Rules => {}
            }
        }
        let played = self.game.public_view().rounds().nth(usize::from(round - 1));
        let completed = played.and_then(|played| played.tricks().get(usize::from(trick)));
        events.extend(completed.map(|trick| Event::TrickTaken { seat: trick.taker() }));
        if let Some(score) = played.and_then(|played| played.score()) {
            (self.turn_state.outvoted, self.turn_state.slowed) = (None, None);
            self.turn_state.interruptions.clear();
            events.push(Event::RoundEnded { round, score });
        }
        Ok(())
    }
}
