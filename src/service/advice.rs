//! The expert's advice: a hint in a solo game, the review of a match, and a second try at its positions.

use std::sync::Arc;

use tokio::sync::oneshot;

use super::{Error, Result, Service};
use crate::{
    ai::{Level, hint::Hint, review::Review},
    game::{Cards, Match, Move, Round, Rules, Seat, SeatView},
    table::{
        Actor, Author, Command, MatchState, PersonId, Player, Rejection, Right, Table, TableId,
        TableView,
    },
};

/// A round of an ended match, as it stands after being played differently.
pub struct Retry {
    pub rules: Rules,
    pub seat: Seat,
    pub round: Round,
    /// The round as it really went.
    pub original: Round,
    /// Every seat's moves since the two parted.
    pub moves: Vec<Move>,
    /// This and `legal` are empty once the round is over.
    pub hand: Cards,
    pub legal: Vec<Move>,
}

impl Service {
    /// A hint for the actor's move number `turn`. The stats record that a match had hints, so the first
    /// one is `None` unless its player has `agreed` to that.
    pub async fn hint(
        &self,
        actor: Actor,
        id: TableId,
        turn: u16,
        agreed: bool,
    ) -> Result<Option<Hint>> {
        let table = self.visible_table(actor, id).await?;
        let seat = table.seat_to_hint(actor.person()?)?;
        let state =
            table.match_state().filter(|state| state.game.public_view().moves_by(seat) == turn);
        let state = state.ok_or(Rejection::StaleButton)?;
        // A fixed seed, so that asking twice gives the same hint.
        let seed = (id.0 as u64) << 16 | u64::from(turn);
        let hint =
            self.searcher.hint(state.game.seat_view(seat), seed).await.ok_or(Error::Panicked)?;
        // Record the hint before showing it. One that reveals nothing, as when there is no choice, is
        // not recorded.
        if !hint.tells_nothing() {
            if !agreed && !state.is_hinted {
                return Ok(None);
            }
            self.act(actor, id, Command::Hint { turn }).await?;
        }
        Ok(Some(hint))
    }

    /// The match, if the actor may review it.
    pub async fn reviewable(&self, actor: Actor, id: TableId) -> Result<TableView> {
        Ok(self.view_of(&*self.table_to_review(actor, id).await?, actor).await)
    }

    /// Starts a review, which takes a few seconds. `None` if the same one is being made already.
    pub async fn review(
        &self,
        actor: Actor,
        id: TableId,
    ) -> Result<Option<oneshot::Receiver<Review>>> {
        let (table, person) = (self.table_to_review(actor, id).await?, actor.person()?);
        let state = table.match_state().ok_or(Rejection::NotYoursToReview)?;
        let (moves, end) = (own_moves(state, person), state.game.public_view().clone());
        let mut memory = self.memory.lock();
        if memory.reviews.contains(&(person, id)) {
            return Ok(None);
        }
        if self.policy.has_limits && !self.review_limit.take(person, self.clock().uptime()) {
            return Err(Rejection::TooFast.into());
        }
        memory.reviews.insert((person, id));
        let (service, (done, result)) = (self.shared(), oneshot::channel());
        self.tasks.spawn(async move {
            let review = service.searcher.review(moves, end, id.0 as u64).await;
            service.memory.lock().reviews.remove(&(person, id));
            drop(review.map(|review| done.send(review)));
        });
        Ok(Some(result))
    }

    /// Goes back to before the match's move number `from`, makes these moves instead, and has experts
    /// answer until that seat is on turn again or the round ends. Nothing is saved.
    ///
    /// The moves may be any seat's, since whoever may review a match may also see all its hands.
    pub async fn retry(
        &self,
        actor: Actor,
        id: TableId,
        from: usize,
        mut moves: Vec<Move>,
    ) -> Result<Retry> {
        let table = self.table_to_review(actor, id).await?;
        let played = &table.match_state().ok_or(Rejection::NotYoursToReview)?.game;
        let mut game = played.rewound(from);
        let seat = game.public_view().turn().filter(|_| from < played.moves().count());
        let (seat, number) =
            (seat.ok_or(Rejection::StaleButton)?, game.public_view().round().number());
        let round = |game: &Match| {
            game.public_view().rounds().nth(usize::from(number) - 1).expect("a dealt round").clone()
        };
        let turn = |game: &Match| game.public_view().turn().filter(|_| !round(game).is_over());
        for &choice in &moves {
            let mover = turn(&game).ok_or(Rejection::StaleButton)?;
            game.apply(mover, choice).map_err(Rejection::Illegal)?;
        }
        while let Some(rival) = turn(&game).filter(|&turn| turn != seat) {
            let seed = (from + moves.len()) as u64;
            let choice = self.searcher.choose(game.seat_view(rival), Level::Expert, seed).await;
            let choice = choice.ok_or(Error::Panicked)?;
            game.apply(rival, choice).map_err(Rejection::Illegal)?;
            moves.push(choice);
        }
        let view = turn(&game).map(|seat| game.seat_view(seat));
        Ok(Retry {
            rules: game.public_view().rules(),
            seat,
            round: round(&game),
            original: round(played),
            moves,
            hand: view.as_ref().map(SeatView::hand).unwrap_or_default(),
            legal: view.as_ref().map(SeatView::legal_moves).unwrap_or_default(),
        })
    }

    async fn table_to_review(&self, actor: Actor, id: TableId) -> Result<Arc<Table>> {
        self.refuse_stranger(actor, id).await?;
        let (table, person) = (self.table(id).await?, actor.person()?);
        let has_sat =
            table.match_state().is_some_and(|state| state.seats.known_seat(person).is_some());
        Err(Error::Rejected(match table.access(actor).check(Right::Review) {
            Ok(()) => return Ok(table),
            Err(Rejection::Stranger) => Rejection::Stranger,
            Err(_) if table.is_given_up_daily() => Rejection::DailyUnfinished,
            Err(_) if has_sat => Rejection::ReviewAfterwards,
            Err(_) => Rejection::NotYoursToReview,
        }))
    }
}

/// The moves that a person has chosen themselves, each with what they could see.
fn own_moves(state: &MatchState, person: PersonId) -> Vec<(SeatView, Move)> {
    let own = (0..).zip(state.game.moves_with_views()).filter(|(number, (view, _))| {
        let holder = state.seats.holder_at(view.seat(), *number);
        state.authors[usize::from(*number)] == Author::Person
            && holder == Some(Player::Person(person))
    });
    own.map(|(_, made)| made).collect()
}
