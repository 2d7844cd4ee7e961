//! A [`TableView`] as the page reads it. It is made of nothing else but names, so it can hold no card
//! that its reader may not see.

use axum::{
    http::{HeaderValue, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use jiff::Timestamp;
use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    BotLink, Result, Web,
    caller::Caller,
    command::{Choice, Command, choices},
    daily::Daily,
    game::{Game, texts},
};
use crate::{
    i18n::{
        Wording, daily, league,
        names::{self, cut, distinct, isolated, visible},
        plain, series,
    },
    service::{Identity, Names, Venue, history::NamedSeries},
    table::{self, Home, Language, Phase, Presence, Setting, TableView},
};

const NAME_WIDTH: usize = 16;
const TITLE_WIDTH: usize = 40;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    id: i64,
    version: u32,
    #[cfg_attr(test, ts(type = r#""lobby" | "closed" | "playing" | "over""#))]
    phase: &'static str,
    title: String,
    is_solo: bool,
    /// Solo, and neither the lesson nor a deal of the day.
    is_solo_game: bool,
    is_by_invitation: bool,
    is_rematch: bool,
    /// The link to send to friends, for a seat in this lobby or a place in line.
    invite_link: Option<String>,
    /// The rematch of this table in which a seat is kept for the reader.
    rematch: Option<i64>,
    /// In seat order. A lobby may have fewer than three.
    players: Vec<Player>,
    /// The reader's seat.
    seat: Option<u8>,
    hand: Vec<String>,
    commands: Vec<Command>,
    /// The table's settings: all values in a lobby, and later those that hold.
    choices: Vec<Choice>,
    game: Option<Game>,
    is_daily: bool,
    /// The result of a deal of the day that was played out.
    daily: Option<Daily>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    name: String,
    /// What a command calls them. `None` for a computer.
    person: Option<i64>,
    /// The first letter of their name. `None` for a computer.
    initial: Option<String>,
    is_stand_in: bool,
    /// Whether a lobby is waiting for them to answer, or to open the bot.
    is_awaited: bool,
}

/// What a table and its participants are called, in a reader's language.
pub struct Labels {
    pub title: String,
    pub names: Vec<String>,
    initials: Vec<Option<String>>,
    language: Language,
}

/// A label for each of these players.
pub fn labels(language: Language, players: &[Identity]) -> Vec<String> {
    distinct(language, players, NAME_WIDTH).into_iter().map(isolated).collect()
}

/// Gives the labels of people who may each be listed several times.
pub fn labeller<'a>(
    language: Language,
    people: impl Iterator<Item = &'a Identity>,
) -> impl Fn(&Identity) -> String {
    let label = names::labeller(language, people, NAME_WIDTH);
    move |who| isolated(label(who))
}

pub fn venue_name(language: Language, venue: &Venue) -> String {
    match venue {
        Venue::Group(title) => isolated(cut(&visible(title), TITLE_WIDTH)),
        Venue::Solo => plain!(language, "solo-game"),
        Venue::Daily(day) => daily::name(language, *day),
        Venue::Invitation => plain!(language, "invitation-name"),
    }
}

impl Labels {
    fn new(language: Language, table: &TableView, Names { venue, players }: Names) -> Self {
        let names = distinct(language, &players, NAME_WIDTH);
        let initial = |(player, name): (&Identity, &String)| match player {
            Identity::Computer(_) => None,
            _ => name.graphemes(true).next().map(str::to_uppercase),
        };
        let title = venue_name(language, &venue);
        let title = match (Some(title).filter(|title| !title.is_empty()), table.number) {
            _ if table.is_lesson => plain!(language, "lesson-name"),
            (Some(title), Some(number)) => {
                plain!(language, "group-table", title = title, number = number)
            }
            (Some(title), None) => title,
            (None, number) => plain!(language, "table-name", number = number.unwrap_or(1)),
        };
        let initials = players.iter().zip(&names).map(initial).collect();
        Self { title, initials, names: names.into_iter().map(isolated).collect(), language }
    }

    pub fn wording<'a>(&'a self, view: &'a TableView) -> Wording<'a> {
        Wording { language: self.language, view, names: &self.names }
    }
}

impl Web {
    pub(super) async fn labels(&self, caller: &Caller, table: &TableView) -> Result<Labels> {
        Ok(Labels::new(caller.language, table, self.service.people.names(table).await?))
    }

    pub(super) async fn view(&self, caller: &Caller, table: &TableView) -> Result<View> {
        let (service, language) = (&self.service, caller.language);
        let mut view = View::new(table, &self.labels(caller, table).await?, service.clock().now());
        // During a match, the link lets a friend wait for the next.
        let is_of_use = table.phase.has_free_seat() || table.match_view().is_some();
        let code = table.invite_code.filter(|_| table.is_seated() && is_of_use);
        view.invite_link = code.map(|code| (self.link)(BotLink::Join(code)));
        if let Some(game) = view.game.as_mut().filter(|_| service.is_restart_due()) {
            game.notes.push(plain!(language, "restart-warning"));
        }
        let Some(ending) = view.game.as_mut().and_then(|game| game.ending.as_mut()) else {
            return Ok(view);
        };
        if let Some(NamedSeries { series, players }) = service.history.series(table).await? {
            ending.series = series::lines(language, &series, &labels(language, &players));
        }
        if let Some(news) = service.history.news(table).await? {
            ending.news = league::news(language, &news, &labels(language, &news.players));
        }
        if let Some(day) = table.daily {
            view.daily = self.finished_daily(caller, day).await?;
        }
        if let Some(person) = caller.id().filter(|_| !table.home.is_solo()) {
            view.rematch = service.rematch_of(person, table.id).await?.map(|next| next.0);
        }
        Ok(view)
    }
}

impl Player {
    /// In seat order.
    pub fn all(table: &TableView, labels: &Labels) -> Vec<Self> {
        let (state, guests) = (table.match_view(), table.lobby().map(|lobby| &lobby.guests));
        let participants = table.participants();
        let player = |seat: usize| Self {
            person: participants[seat].person().map(|person| person.0),
            name: labels.names[seat].clone(),
            initial: labels.initials[seat].clone(),
            is_stand_in: state.is_some_and(|state| state.stand_ins.0[seat]),
            is_awaited: guests.is_some_and(|guests| {
                !matches!(guests[seat].presence, Presence::Ready | Presence::Expected)
            }),
        };
        (0..labels.names.len().min(3)).map(player).collect()
    }
}

impl IntoResponse for View {
    /// As `Json`, but with a buffer that need not grow. Every move sends four views.
    fn into_response(self) -> Response {
        let mut body = Vec::with_capacity(4096);
        serde_json::to_writer(&mut body, &self).expect("a view is plain data");
        ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
    }
}

impl View {
    fn new(table: &TableView, labels: &Labels, now: Timestamp) -> Self {
        let (state, guests) = (table.match_view(), table.lobby().map(|lobby| &lobby.guests));
        let guest = guests.and_then(|all| all.iter().position(|g| Some(g.person) == table.viewer));
        let own = table.own().map(|own| &own.cards);
        Self {
            id: table.id.0,
            version: table.version,
            phase: (&table.phase).into(),
            title: labels.title.clone(),
            is_solo: table.home.is_solo(),
            is_solo_game: table.is_solo_game(),
            is_by_invitation: table.home == Home::Invitation,
            is_rematch: table.series.is_some(),
            invite_link: None,
            rematch: None,
            players: Player::all(table, labels),
            seat: own.map(|own| own.seat().number()).or(guest.map(|seat| seat as u8)),
            hand: own.map(|own| texts(own.hand())).unwrap_or_default(),
            commands: offers(table).into_iter().filter_map(Command::of).collect(),
            choices: choices(labels.language, table.setup.into(), settings(table)),
            game: state.map(|state| Game::new(labels.wording(table), state, now)),
            is_daily: table.daily.is_some(),
            daily: None,
        }
    }
}

/// Someone of whom nothing is stored looks on anonymously, and can only take a free seat.
fn offers(table: &TableView) -> Vec<table::Command> {
    if table.viewer.is_some() {
        return table.commands.clone();
    }
    let (has_room, any_computer) = match &table.phase {
        Phase::Lobby(lobby) => (lobby.guests.len() < 3, false),
        Phase::Playing(state) => (state.seats.computer_seat().is_some(), true),
        Phase::Closed { .. } | Phase::Over(_) => (false, false),
    };
    Vec::from_iter(has_room.then_some(table::Command::Sit { any_computer }))
}

fn settings(table: &TableView) -> impl Iterator<Item = Setting> {
    let now = table::Settings::from(table.setup);
    let is_shown = move |&setting: &Setting| match setting {
        Setting::Language(_) if table.home.group().is_none() => false,
        _ => table.lobby().is_some() || now.has(setting),
    };
    // A length that was typed, as in `/new 5`, is none of the usual three.
    let length = Some(Setting::Top(table.setup.rules.top()));
    let unusual = length.filter(|length| !Setting::OF_A_TABLE.contains(length));
    unusual.into_iter().chain(Setting::OF_A_TABLE).filter(is_shown)
}
