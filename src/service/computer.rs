//! The moves of computer seats and stand-ins. They take the table's lock like any other input.

use std::{panic::AssertUnwindSafe, sync::atomic::Ordering};

use futures_util::{FutureExt, future::BoxFuture};

use super::Service;
use crate::{
    ai::Level,
    game::{Move, SeatView},
    table::{Input, Table},
};

/// Chooses a computer's move.
pub type ChooseMove = dyn Fn(SeatView, Level) -> BoxFuture<'static, Option<Move>> + Send + Sync;

impl Service {
    pub(super) fn play_for_computer(&self, table: &Table) {
        let (Some((seat, seat_of)), Some(state), true) =
            (table.turn(), table.match_state(), table.awaits_computer())
        else {
            return;
        };
        let (service, id, view) = (self.shared(), table.id, state.game.seat_view(seat));
        let (level, scripted, seed) =
            (table.level_of(seat), table.scripted_move(), table.fixed_seed());
        self.tasks.spawn(async move {
            let turn = view.public().moves_by(seat);
            let choice = match scripted {
                Some(choice) => choice,
                None => service.computer_move(view, level, seed).await,
            };
            // A rejection is harmless: the table has changed meanwhile, as when the seat's player has
            // come back.
            let applied = service.apply(id, Input::ComputerMove { seat_of, turn, choice }).await;
            service.retry_if_stalled(id, &applied);
        });
    }

    /// A legal move for the seat on turn. With a `fixed_seed`, the same view always gets the same one.
    pub(super) async fn computer_move(
        &self,
        view: SeatView,
        level: Level,
        fixed_seed: Option<u64>,
    ) -> Move {
        let legal = view.legal_moves();
        let choosing = AssertUnwindSafe(async {
            match (&self.sources.choose_move, fixed_seed) {
                (Some(choose), _) => choose(view, level).await,
                (None, Some(seed)) => self.searcher.choose_repeatably(view, level, seed).await,
                (None, None) => {
                    let seed = self.next_seed.fetch_add(1, Ordering::Relaxed);
                    self.searcher.choose(view, level, seed).await
                }
            }
        });
        let chosen = choosing.catch_unwind().await.ok().flatten();
        chosen.filter(|choice| legal.contains(choice)).unwrap_or_else(|| {
            log::error!("a computer found no move, and makes any legal one");
            legal[0]
        })
    }
}
