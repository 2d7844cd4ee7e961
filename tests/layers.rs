//! Imports point down the list of modules in `docs/architecture.md`.

use std::{fs, path::Path};

use regex::Regex;

/// Each top-level module, and the only modules and stack crates that its code may name.
const LAYERS: [(&str, &str); 12] = [
    ("app", "telegram web i18n service store stats table ai game runtime sandbox tokio"),
    ("telegram", "i18n service stats table ai game runtime tokio teloxide"),
    ("web", "i18n service stats table ai game runtime tokio"),
    ("i18n", "service stats table ai game"),
    ("service", "store stats table ai game runtime tokio"),
    ("store", "stats table ai game tokio sqlx"),
    ("stats", "table ai game"),
    ("table", "ai game"),
    ("ai", "game"),
    ("game", ""),
    ("runtime", "tokio"),
    ("sandbox", "runtime tokio"),
];

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|e| e == "rs") => fs::read_to_string(path).unwrap(),
        Err(_) => String::new(),
    }
}

#[test]
fn each_module_names_only_those_below_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(fs::read_dir(&src).unwrap().count(), LAYERS.len() + ["lib", "main"].len());
    let ignored = Regex::new(r"//.*|tokio::runtime|hyper(_util)?::service").unwrap();
    let names = LAYERS.map(|(module, _)| module).join("|");
    let path = Regex::new(&format!(r"\b({names}|tokio|sqlx|teloxide)::")).unwrap();
    for (module, allowed) in LAYERS {
        let code = code_in(&src.join(module));
        for found in path.captures_iter(&ignored.replace_all(&code, "")) {
            let name = &found[1];
            assert!(name == module || allowed.split(' ').any(|ok| ok == name), "{module}: {name}");
        }
    }
}
