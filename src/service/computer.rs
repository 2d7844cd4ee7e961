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
        let (level, scripted) = (table.level_of(seat), table.scripted_move());
        self.tasks.spawn(async move {
            let (turn, legal) = (view.public().moves_by(seat), view.legal_moves());
            let choosing = AssertUnwindSafe(async {
                match (scripted, &service.sources.choose_move) {
                    (Some(_), _) => scripted,
                    (None, Some(choose)) => choose(view, level).await,
                    (None, None) => {
                        let seed = service.next_seed.fetch_add(1, Ordering::Relaxed);
                        service.searcher.choose(view, level, seed).await
                    }
                }
            });
            let chosen = choosing.catch_unwind().await.ok().flatten();
            let choice = chosen.filter(|choice| legal.contains(choice)).unwrap_or_else(|| {
                log::error!(
                    "the computer at table {} found no move, and makes any legal one",
                    id.0
                );
                legal[0]
            });
            // A rejection is harmless: the table has changed meanwhile, as when the seat's player has
            // come back.
            let applied = service.apply(id, Input::ComputerMove { seat_of, turn, choice }).await;
            service.retry_if_stalled(id, &applied);
        });
    }
}
