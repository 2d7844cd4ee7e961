//! What a person can learn from the expert: a hint in a solo game, and the review of a match.

use super::visit::{Answer, Handled, Visit};
use crate::{
    action::{Link, Verb},
    delivery::{Body, Reply},
    game::{Illegal, Move, SeatView},
    id::{PersonId, TableId},
    screen::{self, Notice, Scene, questions},
    table::{Input, Refusal, Table},
};

impl Visit<'_> {
    /// `/hint`, which can mean only the solo game.
    pub async fn hint_at_solo_game(&self) -> Handled {
        let tables = self.services.host.tables_at(self.place).await?;
        let solo = tables.iter().find(|table| !table.place.is_group());
        self.hint(solo.ok_or(Notice::SoloOnly)?).await
    }

    pub async fn hint(&self, table: &Table) -> Handled {
        let sitting = table.sitting().filter(|_| !table.place.is_group());
        let (sitting, by) = (sitting.ok_or(Notice::SoloOnly)?, self.person()?.id);
        let seat = sitting.known_seat(by).ok_or(Notice::Refused(Refusal::NotSeated))?;
        if let Some((turn, _)) = table.turn().filter(|&(turn, _)| turn != seat) {
            let refusal = Refusal::Illegal(Illegal::OutOfTurn { turn });
            return Err(self.explain(table, refusal).await?.into());
        }
        let (view, turn) =
            (sitting.game.seat_view(seat), sitting.game.public_view().moves_by(seat));
        self.turn.give_way();
        // Asking twice must not give two answers.
        let seed = (table.id.0 as u64) << 16 | u64::from(turn);
        let hint = self.services.thinkers.hint(view.clone(), seed).await.ok_or(Notice::Failed)?;
        // The mark is stored before the hint is shown. Where there is no choice, none is due.
        if !hint.is_idle() {
            self.services.host.apply(table.id, Input::Hinted { by, turn }).await?;
        }
        let text = screen::hint::text(&self.scene(table).await?, &view, &hint);
        if self.is_tap {
            return Ok(Answer::Alert(text));
        }
        let answer = self.reply(screen::hint::message(&text));
        self.services.host.bring_down(table.id, self.place).await?;
        Ok(answer)
    }

    /// `/review`: of the last match that has ended.
    pub async fn review_latest(&self) -> Handled {
        if self.in_group() {
            return Err(Notice::PrivateOnly.into());
        }
        let last = self.services.history.latest(self.place.chat, 1).await?.pop();
        self.at(last.ok_or(Notice::NothingToReview)?.table, Verb::Review).await
    }

    /// It shows a player's cards, so a tap in the group leads to their private chat.
    pub async fn review(&self, id: TableId) -> Handled {
        let (services, person) = (self.services, self.person()?);
        let table = services.host.table(id).await?;
        if self.in_group() && table.place.chat != self.place.chat {
            return Err(Notice::UnknownButton.into());
        }
        table.sitting().and_then(|s| s.known_seat(person.id)).ok_or(Notice::NotYoursToReview)?;
        if table.is_open() {
            return Err(Notice::ReviewAfterwards.into());
        } else if self.in_group() {
            return Ok(Answer::Follow(Link::Review(id)));
        }
        let limits = services.allowances.as_ref();
        if limits.is_some_and(|limits| !limits.review(self.account, services.clock.uptime())) {
            return Err(Notice::TooFast.into());
        }
        let moves = self.own_moves(&table, person.id).await?;
        let (scene, has_hand) = (self.scene(&table).await?, self.has_hand().await?);
        let (thinkers, delivery) = (services.thinkers.clone(), services.delivery.clone());
        let (language, place) = (self.language, self.place);
        // It takes a second or two, and the tap is answered at once.
        services.work.spawn(async move {
            let content = match thinkers.review(moves, id.0 as u64).await {
                Some(review) => screen::review::review(&scene, &review),
                None => Notice::Failed.reply(language, false),
            };
            let body = Body::Message(questions::with_way_back(language, content, has_hand));
            delivery.reply(Reply { place, body, once_a_minute: false, asker: None });
        });
        Ok(Answer::Toast(Notice::Reviewing))
    }

    /// What a person has chosen themselves, each with what they could see.
    async fn own_moves(&self, table: &Table, person: PersonId) -> Handled<Vec<(SeatView, Move)>> {
        let numbers = self.services.store.moves_chosen_by(table.id, person).await?;
        let moves = table.sitting().into_iter().flat_map(|sitting| sitting.game.retrace());
        Ok((0..)
            .zip(moves)
            .filter(|(number, _)| numbers.contains(number))
            .map(|(_, it)| it)
            .collect())
    }

    async fn scene(&self, table: &Table) -> Handled<Scene> {
        let people = &self.services.people;
        let title = people.title(table.place.chat.group()).await?;
        let cast = people.identities(&table.cast()).await?;
        Ok(Scene::new(self.language, &self.services.bot_name, table, title, &cast))
    }
}
