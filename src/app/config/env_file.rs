//! Parses a `.env` file. `docs/operating.md` says what a line may hold.

use std::collections::BTreeMap;

use encoding_rs::UTF_8;

pub type Variables = BTreeMap<String, String>;

/// Names the line but never quotes it, since it may hold the token.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EnvFileError {
    #[error("line {0} is not understood: write each line as NAME=value, and close every quote")]
    Line(usize),
    #[error("line {0} is not text in UTF-8: save the file as UTF-8")]
    Encoding(usize),
}

/// The file's variables. If a name is given twice, its last value counts.
pub fn read(bytes: &[u8]) -> Result<Variables, EnvFileError> {
    let text = UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| escaped(line).unwrap_or(line.into()) + "\n");
    let lines: Vec<_> = lines.collect();
    parse(&lines.concat()).map_err(|error_at| {
        // dotenvy gives no line numbers. The bad line is the one after the longest start that parses.
        let valid = (0..lines.len()).rfind(|&count| parse(&lines[..count].concat()).is_ok());
        error_at(valid.unwrap_or(0) + 1)
    })
}

fn parse(text: &str) -> Result<Variables, fn(usize) -> EnvFileError> {
    // UTF-16 with no BOM is read as UTF-8 that is full of NULs.
    if text.contains('\0') {
        return Err(EnvFileError::Encoding);
    }
    let (settings, mut variables) = (super::names(), Variables::new());
    for variable in dotenvy::from_read_iter(text.as_bytes()) {
        let Ok((name, value)) = variable else { return Err(EnvFileError::Line) };
        match settings.iter().find(|setting| setting.eq_ignore_ascii_case(&name)) {
            Some(_) if value.contains('\n') => return Err(EnvFileError::Line),
            Some(_) if value.contains('\u{fffd}') => return Err(EnvFileError::Encoding),
            Some(&setting) => variables.insert(setting.into(), value),
            None => variables.insert(name, value),
        };
    }
    Ok(variables)
}

/// Rewrites `NAME=value` so that spaces, `\` and a lone `$` are plain text. dotenvy would read them as a
/// shell does, and so break a list, a Windows path or a password. `None` leaves the line as it is.
fn escaped(line: &str) -> Option<String> {
    let (name, value) = line.split_once('=')?;
    let quote = value.trim_start().chars().next().filter(|first| "\"'".contains(*first));
    let (value, rest) = match quote {
        Some(quote) => value.trim_start()[1..].split_once(quote)?,
        None => {
            let value = value.split(" #").next()?.split("\t#").next()?.trim();
            (!value.contains(['"', '\''])).then_some((value, ""))?
        }
    };
    let value = value.replace('\\', r"\\").replace('"', r#"\""#).replace('$', r"\$");
    let value = if quote == Some('\'') { value } else { value.replace(r"\${", "${") };
    Some(format!("{name}=\"{value}\"{}", rest.split('#').next()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "# Бот, который не спит\nTELOXIDE_TOKEN=1:a\nDATABASE_URL=игры.db\n";

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    fn value(line: &str) -> String {
        read(line.as_bytes()).unwrap().into_values().next_back().unwrap()
    }

    #[test]
    fn every_form_reads_like_the_clean_file() {
        let expected = [("DATABASE_URL", "игры.db"), ("TELOXIDE_TOKEN", "1:a")];
        let expected = BTreeMap::from(expected.map(|(name, value)| (name.into(), value.into())));
        let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
        let forms: [(&str, Vec<u8>); 14] = [
            ("clean", CLEAN.into()),
            ("CRLF", CLEAN.replace('\n', "\r\n").into()),
            ("CR", CLEAN.replace('\n', "\r").into()),
            ("a BOM", "\u{feff}TELOXIDE_TOKEN=1:a\nDATABASE_URL=игры.db".into()),
            ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
            ("a comment in Windows-1251", [b"# \xc1\xee\xf2\n", CLEAN.as_bytes()].concat()),
            ("quotes", "TELOXIDE_TOKEN=\"1:a\"\nDATABASE_URL='игры.db'".into()),
            ("export", "export TELOXIDE_TOKEN=1:a\nexport\tDATABASE_URL=\"игры.db\"".into()),
            ("spaces", "  TELOXIDE_TOKEN = 1:a  \n\n\tDATABASE_URL\t=\t'игры.db' \n".into()),
            ("comments", "TELOXIDE_TOKEN=1:a # it's mine\nDATABASE_URL=\"игры.db\" # a=b".into()),
            ("lower case", "teloxide_token=1:a\nDatabase_Url=игры.db".into()),
            ("a name twice", format!("TELOXIDE_TOKEN=\n{CLEAN}").into()),
            ("no-break spaces", "TELOXIDE_TOKEN\u{a0}=\u{a0}1:a\nDATABASE_URL=игры.db".into()),
        ];
        for (form, bytes) in forms {
            assert_eq!(read(&bytes).as_ref(), Ok(&expected), "{form}");
        }
    }

    #[test]
    fn spaces_at_the_end_of_a_line_change_nothing() {
        let lines =
            ["", "# a note", "A=1", "A='1'", "A=\"1\"", "A=${B}/1", "A='1\n2'", "A=", "A=''"];
        for line in lines {
            let file = |end| read(format!("B=0\n{line}{end}\nC='2'{end}").as_bytes()).unwrap();
            for end in [" ", "\t", " \t ", "\u{a0}", " # a note "] {
                assert_eq!(file(end), file(""), "{line:?} and {end:?}");
            }
        }
    }

    #[test]
    fn a_value_means_what_it_says() {
        assert_eq!(value("A=-100, -200"), "-100, -200");
        assert_eq!(value(r#"A="-100","-200""#), "-100,-200");
        assert_eq!(value(r"A=C:\new games\bot.db"), r"C:\new games\bot.db");
        assert_eq!(value(r#"A="C:\new\bot.db""#), r"C:\new\bot.db");
        assert_eq!(value("A=socks5://me:pa$sword@host"), "socks5://me:pa$sword@host");
        assert_eq!(value("A= # nothing yet"), "");
        assert_eq!(value("A=/srv\nB=${A}/bot.db"), "/srv/bot.db");
        assert_eq!(value("A=C:\nB=${A}\\new $1\\"), r"C:\new $1\");
        assert_eq!(value(r#"A='${B} "C:\'  # it's mine"#), r#"${B} "C:\"#);
        assert_eq!(value("KEY=\"one\ntwo==\nthree=\""), "one\ntwo==\nthree=");
        assert_eq!(value("KEY=\"one\ntwo\""), "one\ntwo");
    }

    #[test]
    fn a_line_that_cannot_be_read_is_named() {
        assert_eq!(read(b"A=1\r\n\r\nTELOXIDE_TOKEN 1:a"), Err(EnvFileError::Line(3)));
        assert_eq!(read(b"A=1\nB=\"open\nC=3"), Err(EnvFileError::Line(2)));
        assert_eq!(read(b"A=\"-100\", \"-200\"\nB=2"), Err(EnvFileError::Line(1)));
        assert_eq!(read(b"DATABASE_URL=\xe8\xe3\xf0\xfb.db"), Err(EnvFileError::Encoding(1)));
    }

    #[test]
    fn utf16_with_no_bom_is_refused() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(read(&utf16(CLEAN, order)), Err(EnvFileError::Encoding(1)));
            let appended = [CLEAN.as_bytes(), &utf16("RUST_LOG=warn\r\n", order)].concat();
            assert_eq!(read(&appended), Err(EnvFileError::Encoding(4)));
        }
    }
}
