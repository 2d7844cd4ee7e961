use std::collections::BTreeSet;

use tokio::net::TcpListener;

use super::*;
use crate::testing::Request;

fn read(settings: &[(&str, &str)]) -> Result<Config, ConfigError> {
    Config::read(|name| {
        let mut all = settings.iter().chain(&[("TELOXIDE_TOKEN", "1:a")]);
        all.find(|(key, _)| *key == name).map(|(_, value)| value.to_string())
    })
}

#[test]
fn a_token_is_all_that_is_needed() {
    let config = read(&[("ALENKIN_LANGUAGE", " ")]).unwrap();
    assert_eq!((config.language, config.zone), (Language::Russian, TimeZone::UTC));
    assert_eq!(config.database_url, "sqlite://alenkin.db");
    assert_eq!(config.limits.unwrap().calls_per_second.get(), 30);
}

#[test]
fn case_and_spaces_do_not_matter() {
    let config = read(&[
        ("TELOXIDE_TOKEN", " 1:a\r"),
        ("ALENKIN_LANGUAGE", "EN "),
        ("ALENKIN_RATE_LIMITS", " Off"),
        ("ALENKIN_TIMEZONE", "europe/moscow"),
    ])
    .unwrap();
    assert_eq!((&*config.token, config.language, config.limits), ("1:a", Language::English, None));
    assert_eq!(config.zone.iana_name(), Some("Europe/Moscow"));
}

#[test]
fn the_apps_address_is_completed() {
    for text in [
        "https://a.example",
        "HTTPS://A.example/",
        " https://a.example/app",
        "https://a.example/app/",
    ] {
        let app = read(&[("ALENKIN_APP_URL", text)]).unwrap().app.unwrap();
        assert_eq!(
            (app.url.as_str(), app.listen),
            ("https://a.example/app/", Some(DEFAULT_LISTEN))
        );
    }
    assert!(read(&[("ALENKIN_APP_LISTEN", "9000")]).unwrap().app.is_none());
}

#[test]
fn a_bad_setting_is_named() {
    for setting in [
        ("TELOXIDE_TOKEN", "1:a/b"),
        ("TELOXIDE_API_URL", "localhost:8081"),
        ("TELOXIDE_PROXY", "nowhere"),
        ("TELOXIDE_PROXY", "socks4://127.0.0.1:1080"),
        ("ALENKIN_ALLOWED_CHATS", "@friday"),
        ("ALENKIN_ALLOWED_CHATS", ","),
        ("ALENKIN_WEBHOOK_URL", "http://bot.example.org"),
        ("ALENKIN_WEBHOOK_SECRET", "two words"),
        ("ALENKIN_WEBHOOK_LISTEN", "99999"),
        ("ALENKIN_APP_URL", "http://bot.example.org/app/"),
        ("ALENKIN_APP_URL", "https://localhost/app/"),
        ("ALENKIN_APP_URL", "https://bot.example.org/app/#top"),
        ("ALENKIN_APP_LISTEN", "everywhere"),
        ("ALENKIN_MONITOR_LISTEN", "on"),
        ("DATABASE_URL", "postgres://db/alenkin"),
        ("DATABASE_URL", "sqlite::memory:"),
        ("DATABASE_URL", "sqlite://"),
        ("ALENKIN_BACKUPS_KEPT", "-1"),
        ("ALENKIN_OWNER", "@olga"),
        ("ALENKIN_OWNER", "7, -100"),
        ("ALENKIN_LANGUAGE", "de"),
        ("ALENKIN_TIMEZONE", "Mars/Olympus"),
        ("ALENKIN_RATE_LIMITS", "maybe"),
        ("ALENKIN_CALLS_PER_SECOND", "0"),
        ("ALENKIN_PRIVATE_CALLS_PER_MINUTE", "many"),
    ] {
        let error = read(&[setting]).err().unwrap().to_string();
        assert!(error.starts_with(setting.0), "{error}");
    }
}

#[test]
fn a_listener_is_on_loopback_unless_told_otherwise() {
    for (text, address) in [
        ("9090", "127.0.0.1:9090"),
        ("LocalHost:9090", "127.0.0.1:9090"),
        ("0.0.0.0:9090", "0.0.0.0:9090"),
        ("'[::1]:9090'", "[::1]:9090"),
    ] {
        assert_eq!(read(&[(MONITOR_LISTEN, text)]).unwrap().monitor, address.parse().ok());
    }
    let config = read(&[("ALENKIN_WEBHOOK_URL", "https://bot.example.org/hook/")]).unwrap();
    let WebhookSettings { url, listen, .. } = config.webhook.unwrap();
    assert_eq!((url.path(), &*listen.to_string()), ("/hook/", "127.0.0.1:8080"));
    assert_eq!(config.monitor, None);
}

#[test]
fn a_list_of_chats_is_read_with_any_separator() {
    for text in ["-100,7", "-100, 7,", "-100; 7", "\"-100 7\""] {
        let config = read(&[("ALENKIN_ALLOWED_CHATS", text)]).unwrap();
        assert_eq!(config.allowed_chats, Some(vec![-100, 7]));
    }
}

#[tokio::test]
async fn https_proxy_is_obeyed_though_the_process_does_not_have_it() {
    let [server, proxy] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0"));
    let (server, proxy) = (server.await.unwrap(), proxy.await.unwrap());
    // This spelling of loopback does not count as local, so a proxy applies to it.
    let api_url = format!("https://[::ffff:127.0.0.1]:{}", server.local_addr().unwrap().port());
    let proxy_url = format!("http://{}", proxy.local_addr().unwrap());
    for name in ["HTTPS_PROXY", "https_proxy", "ALL_PROXY"] {
        let config = read(&[(API_URL, &api_url), (name, &proxy_url)]).unwrap();
        let transport = crate::app::connect(&config).unwrap();
        let request = Request { method: "getMe", parameters: ().into(), upload: None };
        tokio::select! {
            _ = transport.exchange(request) => panic!("{name} is ignored"),
            _ = proxy.accept() => {}
        }
    }
}

#[test]
fn a_misspelt_name_draws_a_warning_with_the_nearest_setting() {
    let variables = "PATH RUST_LOG RUST_LIB ALENKIN_LANGUAGE ALENKIN_ALLOWED_CHAT ALENKIN_TIME_ZONE \
        ALENKN_LANGUAGE ALENKIN_COLOUR_OF_CARDS";
    assert_eq!(
        misspellings(variables.split(' ').map(Into::into)),
        [
            "ALENKIN_ALLOWED_CHAT is no setting, and is ignored: did you mean ALENKIN_ALLOWED_CHATS?",
            "ALENKIN_TIME_ZONE is no setting, and is ignored: did you mean ALENKIN_TIMEZONE?",
            "ALENKN_LANGUAGE is no setting, and is ignored: did you mean ALENKIN_LANGUAGE?",
            "ALENKIN_COLOUR_OF_CARDS is no setting, and is ignored: see docs/operating.md for the names",
        ]
    );
}

#[test]
fn the_example_file_and_the_manual_explain_every_setting() {
    let names = BTreeSet::from_iter(names());
    let listed = include_str!("../../../.env.example")
        .lines()
        .filter_map(|line| Some(line.trim_start_matches('#').split_once('=')?.0))
        .filter(|name| !name.contains(' '));
    assert_eq!(listed.collect::<BTreeSet<_>>(), names);
    for name in names {
        assert!(
            include_str!("../../../docs/operating.md").contains(&format!("| `{name}` |")),
            "{name}"
        );
    }
}
