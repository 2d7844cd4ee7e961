//! The owners' screens, and their warning to the tables.

use super::{Content, names};
use crate::{
    i18n::{day_name, escape, html, plain},
    service::{Account, AccountName, Problem, ProblemKind, Usage, UsageReport, Venue},
    table::Language,
};

/// Keeps a list within the length of a message.
const MOST_BLOCKED_SHOWN: usize = 40;

pub fn with_commands(language: Language, mut help: Content) -> Content {
    help.html = format!("{}\n\n{}", help.html, html!(language, "help-owner"));
    help
}

pub fn usage(language: Language, UsageReport { days, in_play, problems }: &UsageReport) -> Content {
    let line = |day: String, cells: [String; 4]| {
        format!("{day:<6}{}", cells.map(|cell| format!("{cell:>7}")).concat())
    };
    let headings = ["usage-people", "usage-tables", "usage-finished", "usage-abandoned"];
    let mut grid =
        vec![line(plain!(language, "usage-day"), headings.map(|key| plain!(language, key)))];
    for &(day, Usage { people, tables, finished, abandoned }) in days {
        let cells = [people, tables, finished, abandoned].map(|count| count.to_string());
        grid.push(line(day_name(language, day), cells));
    }
    let figures = vec![
        html!(language, "usage-title", in_play = *in_play),
        format!("<pre>{}</pre>", escape(&grid.join("\n"))),
        html!(language, "usage-key"),
    ];
    let problems = problems.iter().map(|problem| vec![alert(language, problem).html]);
    Content::of([figures].into_iter().chain(problems))
}

pub fn alert(language: Language, Problem { kind, cause, .. }: &Problem) -> Content {
    Content::text(match kind {
        ProblemKind::Backup => html!(language, "problem-backup", cause = cause.as_str()),
        ProblemKind::Disk => html!(language, "problem-disk", cause = cause.as_str()),
        ProblemKind::SecondPoller => html!(language, "problem-second-poller"),
    })
}

pub fn whom_to_block(language: Language, busiest: &[(Account, u32)]) -> Content {
    let entry = |(account, matches): &(Account, u32)| {
        let matches = html!(language, "matches", count = *matches);
        format!("{} · {matches}\n{}", name(language, account), command("block", account))
    };
    let heading = (!busiest.is_empty()).then(|| html!(language, "block-busiest"));
    let list = heading.into_iter().chain(busiest.iter().map(entry)).collect();
    Content::of([vec![html!(language, "block-how")], list])
}

pub fn whom_to_unblock(language: Language, blocked: &[Account]) -> Content {
    if blocked.is_empty() {
        return Content::text(html!(language, "unblock-nobody"));
    }
    let entry = |account| format!("{}\n{}", name(language, account), command("unblock", account));
    let heading = html!(language, "unblock-list", count = blocked.len());
    Content::of([vec![heading], blocked.iter().take(MOST_BLOCKED_SHOWN).map(entry).collect()])
}

pub fn blocked(language: Language, account: &Account) -> Content {
    let effect = match account.name {
        Some(AccountName::Person(_)) => "block-effect-person",
        Some(AccountName::Group(_)) => "block-effect-group",
        None => "block-effect-unknown",
    };
    Content::of([vec![
        format!("⛔ <b>{}</b>", name(language, account)),
        html!(language, effect),
        format!("{} {}", html!(language, "block-undo"), command("unblock", account)),
    ]])
}

pub fn unblocked(language: Language, account: &Account) -> Content {
    let name = format!("✅ <b>{}</b>", name(language, account));
    Content::of([vec![name, html!(language, "unblock-done")]])
}

pub fn restart_warning(language: Language) -> Content {
    Content::text(html!(language, "restart-warning"))
}

pub fn warned(language: Language, tables: usize) -> Content {
    Content::text(html!(language, "restart-warned", count = tables))
}

fn name(language: Language, Account { telegram_id, name }: &Account) -> String {
    escape(&match name {
        Some(AccountName::Person(person)) => {
            names::labels(language, std::slice::from_ref(person), names::WIDE).concat()
        }
        Some(AccountName::Group(title)) => {
            names::table_title(language, &Venue::Group(title.clone()), None)
        }
        None => telegram_id.to_string(),
    })
}

/// A tap copies it whole.
fn command(name: &str, account: &Account) -> String {
    format!("<code>/{name} {}</code>", account.telegram_id)
}
