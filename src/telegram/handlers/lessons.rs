//! Starting the lesson. It stands beside a solo game, and takes nothing from it.

use super::visit::{Answer, Handled, Visit};
use crate::{
    table::{Opening, lesson_setup},
    telegram::render::lesson,
};

impl Visit<'_> {
    pub async fn learn(&self) -> Handled {
        if self.in_group() {
            return Ok(self.reply(lesson::elsewhere(self.language, &self.services.api.name())));
        }
        let tables = self.services.host.tables_at(self.place).await?;
        if let Some(begun) = tables.iter().find(|table| table.is_lesson) {
            return self.show(begun).await;
        }
        self.check_room_for_a_table().await?;
        let (place, setup) = (self.place, lesson_setup());
        let opening = Opening {
            place,
            comments_on: None,
            number: None,
            setup,
            opener: None,
            previous: None,
            is_lesson: true,
        };
        self.services.host.open(opening).await?;
        Ok(Answer::Nothing)
    }
}
