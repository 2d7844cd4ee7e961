//! A match together with who plays it.

use serde::{Deserialize, Serialize};

use super::{
    Event, Interruption, Motion, Parting, Pause, PersonId, Refusal, Slowing, Tenure, Turn, Vote,
};
use crate::game::{BySeat, Commitment, Match, Move, Salt, Seat};

/// After this many missed turns running, a stand-in keeps the seat.
const MOST_MISSES: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person(PersonId),
    /// The table's first (0) or second (1) computer.
    Computer(u8),
}

impl Player {
    pub fn person(self) -> Option<PersonId> {
        match self {
            Self::Person(person) => Some(person),
            Self::Computer(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Person,
    /// A person's only legal card, played at their wish.
    Forced,
    Computer,
    StandIn,
    /// A round's last trick.
    Rules,
}

impl Author {
    const ALL: [Self; 5] = [Self::Person, Self::Forced, Self::Computer, Self::StandIn, Self::Rules];

    pub fn word(self) -> &'static str {
        ["person", "forced", "computer", "stand-in", "rules"][self as usize]
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|author| author.word() == word)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitting {
    pub players: BySeat<Player>,
    /// Every holder of a seat, in the order in which they took it.
    pub tenures: Vec<Tenure>,
    pub game: Match,
    /// Who made each move so far, in order.
    pub authors: Vec<Author>,
    /// Set as the match ends.
    pub partings: BySeat<Parting>,
    /// The seats whose people the bot cannot write to.
    pub unreachable: BySeat<bool>,
    pub flow: Flow,
    pub is_hinted: bool,
    /// `None` if no commitment to the deals was shown at the start.
    pub salt: Option<Salt>,
}

/// What keeps a match moving. It is stored in this form, so a spelling within it is never changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flow {
    pub turn: Turn,
    attention: [Attention; 3],
    pub pause: Option<Pause>,
    pub vote: Option<Vote>,
    /// The last vote that has failed in this round, and who asked for it.
    pub outvoted: Option<(PersonId, Motion)>,
    /// What each person has already used in this round.
    pub(super) interruptions: Vec<(PersonId, Interruption)>,
    /// The round that was in play when the match came from a backup.
    pub restored_in: Option<u8>,
    /// If the pace has gone relaxed in this round.
    pub slowed: Option<Slowing>,
    /// The former holders whom an admin has removed from the group.
    pub removed: Vec<PersonId>,
}

/// How closely a seat's person is following the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attention {
    /// The turns that they have missed running.
    pub misses: u8,
    /// The round and the index of the trick in which they last made a move themselves.
    pub last_chosen: (u8, u8),
}

impl Attention {
    pub(super) fn give_up(&mut self) {
        self.misses = MOST_MISSES;
    }
}

impl Flow {
    pub fn attention(&self, seat: Seat) -> Attention {
        self.attention[usize::from(seat.number())]
    }

    pub(super) fn attention_mut(&mut self, seat: Seat) -> &mut Attention {
        &mut self.attention[usize::from(seat.number())]
    }
}

impl Sitting {
    pub(super) fn new(players: BySeat<Player>, game: Match, salt: Option<Salt>) -> Self {
        let tenures = Seat::ALL.map(|seat| Tenure::new(seat, players[seat], 0)).into();
        Self {
            players,
            tenures,
            game,
            authors: Vec::new(),
            partings: BySeat::default(),
            unreachable: BySeat::default(),
            flow: Flow::default(),
            is_hinted: false,
            salt,
        }
    }

    pub fn commitment(&self) -> Option<Commitment> {
        self.salt.map(|salt| Commitment::of_match(&self.game, &salt))
    }

    pub fn seat_of(&self, player: Player) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.players[seat] == player)
    }

    pub fn people(&self) -> Vec<PersonId> {
        self.players.0.into_iter().filter_map(Player::person).collect()
    }

    /// Whether a stand-in has this seat until its person says that they are back.
    pub fn is_idle(&self, seat: Seat) -> bool {
        self.flow.attention(seat).misses >= MOST_MISSES
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        self.is_idle(seat) || self.unreachable[seat]
    }

    /// The people who are not away.
    pub fn attending(&self) -> impl Iterator<Item = PersonId> {
        let seats = Seat::ALL.into_iter().filter(|&seat| !self.is_away(seat));
        seats.filter_map(|seat| self.players[seat].person())
    }

    /// Whether the bot can write to none of its people.
    pub fn is_deserted(&self) -> bool {
        self.players
            .iter()
            .all(|(seat, player)| player.person().is_none() || self.unreachable[seat])
    }

    /// Who has asked for the pause, if anyone has. No move is taken until it is resumed.
    pub fn paused_by(&self) -> Option<PersonId> {
        self.flow.pause?.by
    }

    /// With nobody there to see it, computers do not play a match out.
    pub fn is_paused(&self) -> bool {
        self.paused_by().is_some() || self.attending().next().is_none()
    }

    pub fn is_played_out(&self) -> bool {
        self.game.public_view().turn().is_none()
    }

    pub fn moves_made(&self) -> u16 {
        Seat::ALL.into_iter().map(|seat| self.game.public_view().moves_by(seat)).sum()
    }

    pub fn has_a_person_moved(&self) -> bool {
        let mut own = self.tenures.iter().filter(|tenure| tenure.player.person().is_some());
        own.any(|tenure| tenure.own_moves + tenure.stand_in_moves > 0)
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
    ) -> Result<Vec<Event>, Refusal> {
        if turn != self.game.public_view().moves_by(seat) {
            return Err(Refusal::StaleButton);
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
    ) -> Result<(), Refusal> {
        let (number, before) = (self.moves_made(), self.game.public_view().round());
        let (round, trick) = (before.number(), before.tricks().len() as u8);
        self.game.apply(seat, choice).map_err(Refusal::Illegal)?;
        self.authors.push(author);
        events.push(Event::Moved { number, seat, choice, author });
        if author == Author::Person {
            self.flow.attention_mut(seat).last_chosen = (round, trick);
        }
        if let Some(tenure) = self.tenures.iter_mut().rfind(|tenure| tenure.seat == seat) {
            match author {
                Author::Person | Author::Forced | Author::Computer => tenure.own_moves += 1,
                Author::StandIn => tenure.stand_in_moves += 1,
                Author::Rules => {}
            }
        }
        let played = self.game.public_view().rounds().nth(usize::from(round - 1));
        if let Some(score) = played.and_then(|played| played.score()) {
            (self.flow.outvoted, self.flow.slowed) = (None, None);
            self.flow.interruptions.clear();
            events.push(Event::RoundEnded { round, score });
        }
        Ok(())
    }
}
