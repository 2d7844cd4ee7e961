//! Lines that the screens put together from several messages. A change of layout is repeated here.

use jiff::civil::{Date, DateTime};

use super::{Locale, text};

pub fn joined<const N: usize>(parts: [&str; N]) -> &'static str {
    parts.concat().leak()
}

/// One part to a line.
pub fn lines<const N: usize>(parts: [&str; N]) -> &'static str {
    parts.join("\n").leak()
}

/// The parts of one line, with dots between them.
pub fn dotted<const N: usize>(parts: [&str; N]) -> &'static str {
    parts.join(" · ").leak()
}

/// The label of the choice that holds.
pub fn ticked(label: &str) -> &'static str {
    joined(["✓ ", label])
}

/// The label of a table that waits for the reader.
pub fn awaited(label: &str) -> &'static str {
    joined(["🔔 ", label])
}

/// The row of table talk under a hand.
pub const TALK: [&str; 5] = ["👏", "😬", "😎", "🙏", "👀"];

/// A seat of a lobby, counted from 1.
pub fn seat(number: usize, holder: &str) -> &'static str {
    format!("{number}. {holder}").leak()
}

/// The first seats of a lobby.
pub fn seats<const N: usize>(holders: [&str; N]) -> &'static str {
    lines::<N>(std::array::from_fn(|index| seat(index + 1, holders[index])))
}

/// How a match counts for one person.
pub fn verdict(name: &str, words: &str) -> &'static str {
    format!("• {name} — {words}").leak()
}

/// The heading or the totals of a score sheet.
pub fn sheet_row(label: &str, [first, second, third]: [&str; 3]) -> &'static str {
    let width = 13 - label.chars().count();
    format!("{label}{first:>width$}{second:>10}{third:>10}").leak()
}

impl Locale {
    pub fn round(self, number: u8, of: u8) -> &'static str {
        text!(self, "round-number", number = number, rounds = of)
    }

    /// A round's first line: its number, its cards and, in the second half, the triple points.
    pub fn heading(self, number: u8, of: u8) -> &'static str {
        let cards = text!(self, "round-cards", count = number.min(of + 1 - number));
        let heading = dotted([self.round(number, of), cards]);
        if number > of / 2 { dotted([heading, text!(self, "round-triple")]) } else { heading }
    }

    pub fn rounds(self, count: u8) -> &'static str {
        text!(self, "rounds", count = count)
    }

    pub fn matches(self, count: u8) -> &'static str {
        text!(self, "matches", count = count)
    }

    /// How a lobby describes a standard match at live pace.
    pub fn full_length(self) -> &'static str {
        dotted([self.rounds(22), text!(self, "lobby-hour")])
    }

    pub fn length_choice(self, rounds: u8, minutes: u8) -> &'static str {
        text!(self, "choice-length", rounds = self.rounds(rounds), minutes = minutes)
    }

    pub fn level(self, level: &str) -> &'static str {
        text!(self, "bots-level", level = level)
    }

    /// A group's title, in quotes.
    pub fn title(self, title: &str) -> &'static str {
        text!(self, "group-title", title = title)
    }

    pub fn table(self, number: u8) -> &'static str {
        text!(self, "table-name", number = number)
    }

    /// The name of a table's first or second computer, counted from 0.
    pub fn computer(self, number: u8) -> &'static str {
        text!(self, "name-computer", number = number)
    }

    /// A complete trick. `cards` are the plays, each after its player's name.
    pub fn trick(self, number: u8, taker: &str, cards: &str) -> &'static str {
        lines([text!(self, "trick-taker", number = number, name = taker), cards])
    }

    /// The line under a round's heading during the bidding.
    pub fn trump_and_dealer(self, dealer: &str) -> &'static str {
        dotted([text!(self, "round-trump", suit = "♦"), text!(self, "round-dealer", name = dealer)])
    }

    pub fn your_cards(self, cards: &str) -> &'static str {
        joined([text!(self, "your-cards"), " ", cards])
    }

    /// The button for a wild six with the call that has this key.
    pub fn called(self, card: &str, call: &str) -> &'static str {
        joined([card, " ", text!(self, call)])
    }

    /// A player's line before their first bid of the match.
    pub fn before_bid(self, name: &str) -> &'static str {
        joined([name, ": ", text!(self, "player-no-bid")])
    }

    pub fn before_bids<const N: usize>(self, names: [&str; N]) -> &'static str {
        lines(names.map(|name| self.before_bid(name)))
    }

    /// The start of a player's line during the bidding.
    pub fn bid(self, name: &str, bid: i64) -> &'static str {
        joined([name, ": ", text!(self, "player-bid", bid = bid)])
    }

    /// The start of a player's line during the tricks.
    pub fn tricks(self, name: &str, taken: u8, bid: u8) -> &'static str {
        joined([name, ": ", text!(self, "player-tricks", taken = taken, bid = bid)])
    }

    /// A player's line after a round.
    pub fn round_result(
        self,
        name: &str,
        taken: u8,
        bid: u8,
        points: u16,
        total: u16,
    ) -> &'static str {
        let mark = if taken == bid { "✅" } else { "❌" };
        format!("{mark} {} · +{points} → {total}", self.tricks(name, taken, bid)).leak()
    }

    /// How the history describes a stopped match.
    pub fn unfinished(self, played: u8, of: u8) -> &'static str {
        let progress = text!(self, "sheet-progress", played = played, rounds = of);
        joined([text!(self, "history-stopped"), ": ", progress])
    }

    /// A head-to-head line with no draws.
    pub fn rival(self, name: &str, won: u8, lost: u8) -> &'static str {
        text!(self, "stats-rival", name = name, won = won, lost = lost, drawn = 0)
    }

    /// A row of a league's board. `player` is the medal or the place, and the name.
    pub fn board_row(self, player: &str, value: &str, matches: u8) -> &'static str {
        format!("{player} — {value} · {}", self.matches(matches)).leak()
    }

    pub fn month(self, number: u8) -> &'static str {
        text!(self, "month", number = number)
    }

    /// An ISO date as a history button shows it.
    pub fn day(self, date: &str) -> &'static str {
        date.parse::<Date>().unwrap().strftime(text!(self, "date-short")).to_string().leak()
    }

    /// An ISO date and time as the screens show it.
    pub fn time(self, time: &str, zone: &str) -> &'static str {
        let time: DateTime = time.parse().unwrap();
        format!("{} {zone}", time.strftime(text!(self, "date-time"))).leak()
    }
}
