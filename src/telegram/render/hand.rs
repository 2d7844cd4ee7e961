//! A player's private message: all that they need to move, and what happened since they last did.

use super::{
    Button, Content, Scene, Target, cards,
    keyboard::{self, ACROSS},
    lesson, names,
    outcome::Ending,
    round, seal, settings,
    status::Status,
    trouble,
};
use crate::i18n::{escape, html, plain};
use crate::{
    game::{Cards, Commitment, Round, Seat, SeatView, Suit, Trick},
    table::{Attention, Language},
    telegram::action::{Action, Verb},
};

/// What only the hand's own reader may know of their seat, besides its cards.
pub struct Own {
    pub attention: Attention,
    pub is_cut_off: bool,
    /// Whether the card that is due will play itself.
    pub is_forced: bool,
}

pub fn playing(
    scene: &Scene,
    view: &SeatView,
    status: &Status,
    own: &Own,
    commitment: Option<Commitment>,
) -> Content {
    let (language, public, me) = (scene.language, view.public(), view.seat());
    let round = public.round();
    let must_bid = round.bids()[me].is_none();
    let (last_round, last_trick) = own.attention.last_chosen;
    let is_idle = status.stand_ins[me];
    let has_not_seen = must_bid || (!is_idle && last_round + 1 == round.number());
    let previous = public.rounds().nth_back(1).filter(|_| has_not_seen);
    let mut top = title(scene);
    top.extend(previous.map(|previous| recap(scene, view, previous, own)));
    top.extend(round::standing(scene, public, Some(me)));
    top.extend(settings::house_rules(language, public.rules()).filter(|_| !scene.is_lesson));
    let is_untouched_solo = !scene.has_group() && !scene.is_lesson && public.moves_by(me) == 0;
    top.extend(settings::opposition(
        language,
        scene.level.filter(|_| is_untouched_solo),
        scene.is_hinted,
    ));

    let mut notes = Vec::from_iter(status.is_restored.then(|| html!(language, "restored")));
    notes.extend(status.lines(scene));
    notes.extend(own.is_cut_off.then(|| trouble::cut_off(scene)));
    match own.attention.misses {
        _ if status.pause.is_some() => {}
        _ if is_idle => notes.push(html!(language, "you-are-idle")),
        1 => notes.push(html!(language, "you-missed")),
        _ => {}
    }

    let is_playing = status.pause.is_none() && !is_idle;
    let unseen = if last_round == round.number() { last_trick.into() } else { 0 };
    let tricks = last_tricks(scene, round, me, if is_idle { usize::MAX } else { unseen });
    let in_text = (must_bid || !is_playing).then(|| hand_in_text(language, view));
    let teaching = if scene.is_lesson { lesson::note(language, view) } else { Vec::new() };
    let (seal, votes) = (seal(language, commitment, true), status.vote_lines(scene));
    let paragraphs = [top, seal, notes, votes, tricks, teaching, in_text.unwrap_or_default()];
    // Rows that come and go stand above the cards, since a chat grows upwards.
    let content = Content::of(paragraphs.into_iter().chain([now(scene, view, status, own)]))
        .row(status.vote_buttons(scene, Some(me)))
        .row(status.hand_over_button(scene, Some(me)));
    let content = if is_untouched_solo { settings::with_levels(content, scene) } else { content };
    let content = match status.pause {
        Some(_) => content.row(status.pause_buttons(scene)),
        None if is_idle => content.row([scene.button("button-back", Verb::Back)]),
        None if must_bid => content.grid(keyboard::bids(scene, view), ACROSS),
        None => content
            .grid(keyboard::suited_cards(scene, view), ACROSS)
            .grid(keyboard::wild_cards(scene, view), 2),
    };
    content.row(last_row(scene, status, is_untouched_solo))
}

fn last_row(scene: &Scene, status: &Status, is_untouched_solo: bool) -> Vec<Button> {
    let language = scene.language;
    if scene.is_lesson {
        let rules = Button::new(language, "button-rules", Action::Rules);
        return vec![rules, scene.button("button-leave-lesson", Verb::Leave)];
    }
    let way_back = scene
        .way_back
        .clone()
        .map(|link| Button { label: plain!(language, "button-group"), target: Target::Url(link) });
    let setup = || Button::new(language, "button-settings", Action::SoloSetup);
    let hint = (!scene.has_group()).then(|| scene.button("button-hint", Verb::Hint));
    let middle = status.more_time_button(scene).or(way_back).or(hint);
    // Before the first move there is no score to show.
    let first = if is_untouched_solo { setup() } else { scene.button("button-score", Verb::Score) };
    let menu = Button::labelled("⋯".into(), Action::At(scene.table, Verb::Menu));
    [first].into_iter().chain(middle).chain([menu]).collect()
}

/// The trick in play, and what it waits for.
fn now(scene: &Scene, view: &SeatView, status: &Status, own: &Own) -> Vec<String> {
    let (language, me, round) = (scene.language, view.seat(), view.public().round());
    let mut lines = Vec::from_iter(round::first_lead(scene, round, Some(me)));
    lines.extend(round::on_table(scene, round, Some(me)));
    match view.public().turn() {
        _ if status.pause.is_some() => lines.extend(status.pause_lines(scene)),
        Some(turn) if turn != me || status.stand_ins[me] => {
            lines.push(round::waiting_for(scene, round, turn))
        }
        _ => {
            lines.push(prompt(language, view));
            lines.extend(own.is_forced.then(|| html!(language, "your-forced")));
        }
    }
    lines.extend(status.clock_line(scene, Some(me)));
    lines
}

/// The hand's last state. In a solo game the result is the next message, so it is not repeated.
pub fn over(scene: &Scene, view: &SeatView, ending: Ending, own: &Own) -> Content {
    let public = view.public();
    let mut top = title(scene);
    let last_word = if public.turn().is_some() && scene.is_lesson {
        vec![html!(scene.language, "lesson-stopped")]
    } else if public.turn().is_some() {
        top.extend(round::standing(scene, public, Some(view.seat())));
        vec![html!(scene.language, "match-stopped")]
    } else {
        top.push(recap(scene, view, public.round(), own));
        if scene.has_group() { ending.places } else { Vec::new() }
    };
    let counting = if scene.has_group() { ending.counting } else { Vec::new() };
    Content::of([top, last_word, counting, ending.shares])
        .row(scene.has_group().then(|| scene.button("button-review", Verb::Review)))
}

/// What is left to someone who has given up their seat. It shows no cards.
pub fn left(scene: &Scene, may_return: bool, counting: Vec<String>) -> Content {
    let key = if may_return { "you-left-free" } else { "you-left" };
    Content::of([[title(scene), vec![html!(scene.language, key)]].concat(), counting])
        .row(may_return.then(|| scene.button("button-return", Verb::Sit)))
}

/// The cards as plain text, for an alert that only their holder sees.
pub fn peek(language: Language, view: &SeatView, is_awaited: bool) -> String {
    let turn = is_awaited.then(|| format!("\n{}", plain!(language, "peek-turn")));
    hand_in_text(language, view).into_iter().chain(turn).collect::<Vec<_>>().join("\n")
}

pub fn title(scene: &Scene) -> Vec<String> {
    let quoted = |title| escape(&names::table_title(scene.language, Some(title), scene.number));
    let lesson =
        scene.is_lesson.then(|| format!("<b>{}</b>", html!(scene.language, "lesson-name")));
    scene.title.as_deref().map(quoted).or(lesson).into_iter().collect()
}

fn taker(scene: &Scene, trick: &Trick, me: Seat) -> String {
    if trick.taker() == me {
        html!(scene.language, "trick-yours")
    } else {
        html!(scene.language, "trick-taker", name = scene.name(trick.taker()))
    }
}

fn numbered_tricks(scene: &Scene, round: &Round, me: Seat, from: usize) -> Vec<String> {
    let lines = |(number, trick): (u8, &Trick)| {
        let cards = escape(&round::named_cards(scene, trick, Some(me)));
        [format!("{number}. {cards}"), taker(scene, trick, me)]
    };
    (1..).zip(round.tricks()).skip(from).flat_map(lines).collect()
}

/// How a round ended: its tricks since the player's last tap, at least two, and the points.
fn recap(scene: &Scene, view: &SeatView, round: &Round, own: &Own) -> String {
    let (me, (last_round, last_trick)) = (view.seat(), own.attention.last_chosen);
    let last_two = round.tricks().len().saturating_sub(2);
    let from =
        if last_round == round.number() { last_two.min(last_trick.into()) } else { last_two };
    let mut lines = numbered_tricks(scene, round, me, from);
    lines.push(format!("<b>{}</b>", html!(scene.language, "round-ended", number = round.number())));
    lines.extend(round::results(scene, view.public(), round, Some(me)));
    lines.extend(scene.is_lesson.then(|| lesson::verdict(scene.language, view, round)).flatten());
    format!("<blockquote>{}</blockquote>", lines.join("\n"))
}

/// The last trick, and any before it from the index `unseen` on, in which others moved for the player.
fn last_tricks(scene: &Scene, round: &Round, me: Seat, unseen: usize) -> Vec<String> {
    let Some(trick) = round.tricks().last() else { return Vec::new() };
    if unseen < round.tricks().len() - 1 {
        return numbered_tricks(scene, round, me, unseen);
    }
    let cards = round::named_cards(scene, trick, Some(me));
    vec![html!(scene.language, "last-trick", cards = cards), taker(scene, trick, me)]
}

/// A small hand on one line, and a large one with a line for each suit. It has no markup.
pub fn hand_in_text(language: Language, view: &SeatView) -> Vec<String> {
    let (label, wild) =
        (plain!(language, "your-cards"), view.hand() & view.public().rules().wild_cards());
    let suited = Vec::from_iter(view.hand() - wild);
    let mut lines = if suited.is_empty() && !wild.is_empty() {
        Vec::new()
    } else if suited.len() <= ACROSS {
        vec![format!("{label} {}", cards::row(language, suited)).trim_end().to_owned()]
    } else {
        let suits = suited.chunk_by(|a, b| a.suit() == b.suit());
        [label].into_iter().chain(suits.map(|suit| cards::row(language, suit.to_vec()))).collect()
    };
    if !wild.is_empty() {
        lines.push(plain!(language, "your-wild", cards = cards::row(language, wild)));
    }
    lines
}

fn prompt(language: Language, view: &SeatView) -> String {
    let (rules, round) = (view.public().rules(), view.public().round());
    let suited = view.hand() - rules.wild_cards();
    let holds = |suit| !(suited & Cards::of_suit(suit)).is_empty();
    match round.trick().suit() {
        _ if round.is_bidding() => html!(language, "your-bid"),
        None if round.trick().leader() == view.seat() => html!(language, "your-lead"),
        None => html!(language, "your-free-play"),
        Some(led) if holds(led) => html!(language, "your-follow", suit = led.name()),
        Some(_) if rules.must_trump && holds(Suit::TRUMP) => html!(language, "your-trump"),
        Some(led) => html!(language, "your-discard", suit = led.name()),
    }
}
