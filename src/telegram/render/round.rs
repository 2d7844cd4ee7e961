//! A round's message in the group, and the lines that a hand shares with it.
//!
//! Where a function takes `reader`, that seat is called "you".

use super::{Content, Scene, cards, status::Status};
use crate::i18n::{escape, html, plain};
use crate::{
    game::{Move, PublicView, Round, Rules, Seat, Suit, Trick},
    telegram::action::Verb,
};

pub fn heading(scene: &Scene, rules: Rules, round: &Round) -> String {
    let language = scene.language;
    let number = html!(language, "round-number", number = round.number(), rounds = rules.rounds());
    let mut parts =
        vec![format!("<b>{number}</b>"), html!(language, "round-cards", count = round.hand_size())];
    parts.extend((rules.multiplier(round.number()) > 1).then(|| html!(language, "round-triple")));
    parts.join(" · ")
}

fn who(scene: &Scene, seat: Seat, reader: Option<Seat>) -> String {
    if reader == Some(seat) { html!(scene.language, "you") } else { escape(scene.name(seat)) }
}

/// The heading, the trump and the bids, and a line for each player with their total.
pub fn standing(scene: &Scene, view: &PublicView, reader: Option<Seat>) -> Vec<String> {
    let (language, round) = (scene.language, view.round());
    let (totals, taken) = (view.sheet().totals(), round.taken());
    let bids: u8 = round.bids().0.into_iter().flatten().sum();
    let trump = html!(language, "round-trump", suit = cards::suit(Suit::TRUMP));
    let asked = html!(language, "round-bids", bids = bids, tricks = round.hand_size());
    let mut lines = vec![heading(scene, view.rules(), round), format!("{trump} · {asked}")];
    for seat in Seat::ALL {
        let progress = match round.bids()[seat] {
            None => html!(language, "player-no-bid"),
            Some(bid) if round.is_bidding() => html!(language, "player-bid", bid = bid),
            Some(bid) => html!(language, "player-tricks", taken = taken[seat], bid = bid),
        };
        let mut line = format!("{}: {progress} · {}", who(scene, seat, reader), totals[seat]);
        if seat == round.dealer() {
            let deals = if reader == Some(seat) { "you-deal" } else { "player-deals" };
            line = format!("{line} · {}", html!(language, deals));
        }
        lines.push(line);
    }
    lines
}

/// Each player's tricks, bid, points and total after a finished round.
pub fn results(
    scene: &Scene,
    view: &PublicView,
    round: &Round,
    reader: Option<Seat>,
) -> Vec<String> {
    let mut sheet = view.sheet();
    sheet.rounds.truncate(round.number().into());
    let (totals, Some(score)) = (sheet.totals(), round.score()) else { return Vec::new() };
    let line = |seat| {
        let (taken, bid) = (score.taken[seat], score.bids[seat]);
        let mark = if taken == bid { "✅" } else { "❌" };
        let tricks = html!(scene.language, "player-tricks", taken = taken, bid = bid);
        let name = who(scene, seat, reader);
        format!("{mark} {name}: {tricks} · +{} → <b>{}</b>", score.points[seat], totals[seat])
    };
    Seat::ALL.map(line).into()
}

/// A name within a sentence. Plain text.
fn mention(scene: &Scene, seat: Seat, reader: Option<Seat>) -> String {
    if reader == Some(seat) {
        plain!(scene.language, "you-inline")
    } else {
        scene.name(seat).to_owned()
    }
}

/// A trick's cards, each after its player's name. Plain text.
pub fn named_cards(scene: &Scene, trick: &Trick, reader: Option<Seat>) -> String {
    let named = trick.plays().map(|(seat, play)| {
        // A no-break space keeps a card with its player when the line wraps.
        format!("{}\u{a0}{}", mention(scene, seat, reader), cards::play(scene.language, play))
    });
    named.collect::<Vec<_>>().join(", ")
}

/// While the bids are made.
pub fn first_lead(scene: &Scene, round: &Round, reader: Option<Seat>) -> Option<String> {
    let leader = || mention(scene, round.trick().leader(), reader);
    round.is_bidding().then(|| html!(scene.language, "first-lead", name = leader()))
}

pub fn on_table(scene: &Scene, round: &Round, reader: Option<Seat>) -> Option<String> {
    let cards = named_cards(scene, round.trick(), reader);
    (!cards.is_empty()).then(|| html!(scene.language, "on-table", cards = cards))
}

pub fn waiting_for(scene: &Scene, round: &Round, turn: Seat) -> String {
    let key = if round.is_bidding() { "turn-bid" } else { "turn-play" };
    format!("⏳ {}", html!(scene.language, key, name = scene.name(turn)))
}

pub fn tricks(scene: &Scene, round: &Round, reader: Option<Seat>) -> Vec<String> {
    let line = |(number, trick): (u8, &Trick)| {
        let cards =
            trick.plays().map(|(_, play)| cards::in_prose(scene.language, Move::Play(play)));
        let cards = cards.collect::<Vec<_>>().join(" ");
        let [leader, taker] =
            [trick.leader(), trick.taker()].map(|seat| mention(scene, seat, reader));
        escape(&format!("{number}. {leader}: {cards} → {taker}"))
    };
    (1..).zip(round.tricks()).map(line).collect()
}

pub fn live(scene: &Scene, view: &PublicView, status: &Status) -> Content {
    let round = view.round();
    let mut last = Vec::from_iter(on_table(scene, round, None));
    last.extend(status.pause_lines(scene));
    last.extend(
        view.turn().filter(|_| status.pause.is_none()).map(|turn| waiting_for(scene, round, turn)),
    );
    last.extend(status.clock_line(scene, None));
    let down = scene.button("button-down", Verb::Show);
    Content::of([
        standing(scene, view, None),
        status.lines(scene),
        tricks(scene, round, None),
        last,
    ])
    .row(status.pause_buttons(scene))
    .row(status.more_time_button(scene).or(status.hand_over_button(scene, None)))
    .row(status.take_over_button(scene))
    .row([scene.button("button-cards", Verb::Cards), scene.link_to_private("button-move")])
    .row([scene.button("button-score", Verb::Score), down])
}

/// The round in which a match was stopped.
pub fn stopped(scene: &Scene, view: &PublicView) -> Content {
    let round = view.round();
    let last =
        on_table(scene, round, None).into_iter().chain([html!(scene.language, "match-stopped")]);
    Content::of([standing(scene, view, None), tricks(scene, round, None), last.collect()])
}

/// A finished round, as it stays in the group.
pub fn finished(scene: &Scene, view: &PublicView, round: &Round) -> Content {
    let mut lines = vec![heading(scene, view.rules(), round)];
    lines.extend(results(scene, view, round, None));
    lines.push(format!(
        "<blockquote expandable>{}</blockquote>",
        tricks(scene, round, None).join("\n")
    ));
    Content::of([lines])
}
