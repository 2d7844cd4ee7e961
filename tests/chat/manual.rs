//! The players' guides show what the bot really sends, the docs' links lead somewhere, and their way to
//! install works.
//!
//! To renew their picture: `SAVE_PICTURE=docs/result.png cargo test --test integration manual`.

use std::{fs, path::Path};

use regex::Regex;

use crate::harness::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[tokio::test]
async fn the_guides_show_a_real_hand() {
    for (guide, language, title, names) in [
        ("playing.ru.md", "ru", "Пятница", ["Аня", "Боря", "Вера"]),
        ("playing.md", "en", "Friday", ["Anya", "Boris", "Vera"]),
    ] {
        let (mut env, mut people) = (TestEnv::new().await, Vec::new());
        for name in names {
            people.push(env.person(name, language).await);
        }
        let group = env.group(title, people[0]).await;
        env.sit(group, &people, "/new").await;
        for _ in 0..40 {
            env.make_move(&people).await;
        }
        let on_turn = people.iter().find(|&&person| env.last(person).asks_for_move()).unwrap();
        let transcript = env.transcript(*on_turn).replace('\u{a0}', " ");
        let hand = transcript.rsplit("── bot\n").next().unwrap().trim();
        let text = fs::read_to_string(format!("{ROOT}/docs/{guide}")).unwrap();
        assert!(text.contains(hand), "not in {guide}:\n{hand}\n");
        if let Some(file) = std::env::var_os("SAVE_PICTURE") {
            env.play_out(&people).await;
            fs::write(file, env.last(group).photo.unwrap().png).unwrap();
        }
    }
}

/// The fragment by which a link names this line, if it is a heading.
fn anchor(line: &str) -> Option<String> {
    let words = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(words.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "").replace(' ', "-"))
}

#[test]
fn every_link_between_the_docs_leads_to_a_file_and_a_heading() {
    let (root, link) = (Path::new(ROOT), Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap());
    let folders = [root.to_owned(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut links = 0;
    for page in files.filter(|file| file.extension().is_some_and(|end| end == "md")) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = |wanted: &str| {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .filter_map(anchor)
                    .any(|own| own == wanted)
            };
            let leads_there =
                target.exists() && found.get(2).is_none_or(|it| has_heading(it.as_str()));
            assert!(leads_there, "{}: {}", page.display(), &found[0]);
            links += 1;
        }
    }
    assert!(links > 50);
}

/// The manifests that cargo finds when it searches a repository, which leaves out hidden folders.
fn count_manifests(folder: &Path) -> usize {
    let count = |entry: fs::DirEntry| match entry.file_name().to_string_lossy().as_ref() {
        "Cargo.toml" => 1,
        "target" | "node_modules" => 0,
        name if name.starts_with('.') || !entry.path().is_dir() => 0,
        _ => count_manifests(&entry.path()),
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).map(count).sum()
}

#[test]
fn an_install_from_git_finds_one_package() {
    assert_eq!(count_manifests(Path::new(ROOT)), 1);
}
