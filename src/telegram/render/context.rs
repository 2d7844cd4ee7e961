//! All that a table's screen is drawn from: the reader's view and language, and the names.

use url::Url;

use super::{Button, Content, names, settings};
use crate::{
    ai::Level,
    game::Seat,
    i18n::{Wording, plain},
    service::{
        Identity, Names, Venue,
        history::{NamedNews, NamedSeries},
    },
    table::{Home, InviteCode, Language, PersonId, Settings, TableView},
    telegram::action::{Action, Link, TableAction},
};

pub struct RenderContext {
    pub table: TableView,
    pub(super) language: Language,
    pub(super) bot_name: String,
    pub(super) venue: Venue,
    /// The identities of [`TableView::participants`], and their short labels.
    pub(super) players: Vec<Identity>,
    pub(super) names: Vec<String>,
    pub(super) link_to_group: Option<String>,
    /// Those of the chat that reads it.
    pub(super) settings: Settings,
    pub(super) series: Option<NamedSeries>,
    pub(super) news: Option<NamedNews>,
    /// The graphic table's address, if there is one.
    app_url: Option<Url>,
    /// Whether a link can open it.
    has_main_app: bool,
}

impl RenderContext {
    pub fn new(
        language: Language,
        bot_name: String,
        table: TableView,
        Names { venue, players }: Names,
    ) -> Self {
        let names = names::labels(language, &players, names::WIDTH);
        Self {
            table,
            language,
            bot_name,
            venue,
            players,
            names,
            link_to_group: None,
            settings: Settings::default(),
            series: None,
            news: None,
            app_url: None,
            has_main_app: false,
        }
    }

    pub fn for_reader(self, link_to_group: Option<String>, settings: Settings) -> Self {
        Self { link_to_group, settings, ..self }
    }

    pub fn for_ending(self, series: Option<NamedSeries>, news: Option<NamedNews>) -> Self {
        Self { series, news, ..self }
    }

    pub fn with_app(self, app_url: Option<Url>, has_main_app: bool) -> Self {
        Self { app_url, has_main_app, ..self }
    }

    /// The button that opens this table in the app. In a group it is a link, or leads to the private chat.
    pub(super) fn app_button(&self) -> Option<Button> {
        let (url, id) = (self.app_url.as_ref()?, self.table.id);
        Some(match (self.table.viewer, self.has_main_app) {
            (Some(_), _) => Button::app_at(self.language, url, id),
            (None, true) => {
                Button::link(self.language, "button-app", Link::MainApp(id), &self.bot_name)
            }
            (None, false) => self.button("button-app", TableAction::App),
        })
    }

    /// The same, for someone who is known there only by the invitation's code.
    pub(super) fn app_button_with(&self, code: InviteCode) -> Option<Button> {
        let query = format!("?table={}&invitation={code}", self.table.id.0);
        Some(Button::app(self.language, self.app_url.as_ref()?, &query))
    }

    /// The button for another table of this one's kind.
    pub(super) fn new_table_button(&self) -> Button {
        match self.table.home {
            Home::Invitation => Button::invite(self.language),
            _ => Button::new_game(self.language, self.has_group()),
        }
    }

    pub(super) fn group_title(&self) -> Option<&str> {
        if let Venue::Group(title) = &self.venue { Some(title) } else { None }
    }

    /// What a person calls this one among their open tables. Plain text.
    pub fn own_table_name(&self) -> String {
        let players = self.table.participants().into_iter().zip(&self.names).take(3);
        let others = players.filter(|(who, _)| who.person() != self.table.viewer);
        let others = Vec::from_iter(others.map(|(_, name)| name.as_str()));
        match self.table.home {
            _ if self.table.is_lesson => plain!(self.language, "lesson-name"),
            Home::Invitation if !others.is_empty() => {
                plain!(self.language, "invitation-with", names = others.join(", "))
            }
            _ => names::table_title(self.language, &self.venue, self.table.number),
        }
    }

    pub(super) fn has_group(&self) -> bool {
        self.table.home.group().is_some()
    }

    pub(super) fn is_solo(&self) -> bool {
        self.table.home.is_solo()
    }

    /// The level of the computer seats, if there are any.
    pub(super) fn level(&self) -> Option<Level> {
        let state = self.table.match_view().filter(|_| !self.table.is_lesson)?;
        state.seats.shown_level(self.table.setup.level)
    }

    pub(super) fn is_hinted(&self) -> bool {
        self.table.match_view().is_some_and(|state| state.is_hinted)
    }

    /// Puts the table's name, if it has one, above a message to its group.
    pub(super) fn headed(&self, mut content: Content) -> Content {
        if let Some(number) = self.table.number {
            let name = names::table_name(self.language, number);
            content.html = format!("<b>{name}</b>\n{}", content.html);
        }
        content
    }

    pub fn wording(&self) -> Wording<'_> {
        Wording { language: self.language, view: &self.table, names: &self.names }
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        self.wording().name(seat)
    }

    pub(super) fn name_of(&self, person: PersonId) -> &str {
        self.wording().name_of(person)
    }

    /// A list of the seats that fit, or `None` if none does.
    pub(super) fn names_of(&self, fits: impl Fn(Seat) -> bool) -> Option<String> {
        let names: Vec<_> =
            Seat::ALL.into_iter().filter(|&s| fits(s)).map(|s| self.name(s)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    pub(super) fn opposition(&self) -> Option<String> {
        settings::opposition(self.language, self.level(), self.is_hinted())
    }

    pub(super) fn button(&self, key: &str, action: TableAction) -> Button {
        Button::new(self.language, key, Action::At(self.table.id, action))
    }

    pub(super) fn link_to_private(&self, key: &str) -> Button {
        Button::link(self.language, key, Link::Table(self.table.id), &self.bot_name)
    }
}
