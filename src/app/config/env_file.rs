//! Reads a `.env` file as people save it, on any system.

use std::collections::BTreeMap;

use encoding_rs::UTF_8;

/// It names the line, and never quotes it: the line may hold the token.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EnvFileError {
    #[error("line {0} is not understood: write each line as NAME=value, and close every quote")]
    Line(usize),
    #[error("line {0} has letters that cannot be read: save the file as UTF-8")]
    Encoding(usize),
}

/// The file's variables. If a name stands twice, its last value counts.
pub fn read(bytes: &[u8]) -> Result<BTreeMap<String, String>, EnvFileError> {
    // A BOM names the encoding. Windows PowerShell's `>>` adds UTF-16 with none to a file of any kind.
    let text = UTF_8.decode(bytes).0.replace(['\0', '\u{feff}'], "").replace("\r\n", "\n");
    let settings = super::names();
    let mut lines = (1..).zip(text.split(['\n', '\r']));
    let (mut statements, mut variables) = (String::new(), BTreeMap::new());
    while let Some((number, line)) = lines.next() {
        // Without its line end, dotenvy takes a statement that ends in a space to be unfinished.
        let mut statement = quoted(line) + "\n";
        // A quoted value may go on over several lines.
        while !is_understood(&statement) {
            let next = lines.next().filter(|_| line.contains(['"', '\'']));
            statement = format!("{statement}{}\n", next.ok_or(EnvFileError::Line(number))?.1);
        }
        if dotenvy::from_read_iter(statement.as_bytes()).next().is_none() {
            continue;
        }
        // A value may name the variables above it.
        statements += &statement;
        let variable = dotenvy::from_read_iter(statements.as_bytes()).flatten().last();
        let (name, value) = variable.ok_or(EnvFileError::Line(number))?;
        let setting = settings.iter().find(|setting| setting.eq_ignore_ascii_case(&name));
        if setting.is_some() && value.contains('\n') {
            return Err(EnvFileError::Line(number));
        }
        if setting.is_some() && value.contains(|c: char| c.is_control() || c == '\u{fffd}') {
            return Err(EnvFileError::Encoding(number));
        }
        variables.insert(setting.cloned().unwrap_or(name), value);
    }
    Ok(variables)
}

fn is_understood(statement: &str) -> bool {
    dotenvy::from_read_iter(statement.as_bytes()).all(|variable| variable.is_ok())
}

/// Puts single quotes round a value that means just what it says: a list with spaces, a Windows path, or a
/// password with a dollar sign. dotenvy would read it as a shell does. Only `${NAME}` is left to it.
fn quoted(line: &str) -> String {
    let literal = || {
        let (name, value) = line.split_once('=').filter(|_| !line.trim_start().starts_with('#'))?;
        let value = match value.trim_start().strip_prefix('"') {
            Some(rest) => {
                let (value, after) = rest.split_once('"')?;
                let is_all = after.trim().is_empty() || after.trim_start().starts_with('#');
                Some(value).filter(|value| is_all && !value.ends_with('\\'))?
            }
            None => value.split(" #").next()?.split("\t#").next()?.trim(),
        };
        let is_literal = !value.contains(['\'', '"']) && !value.contains("${");
        is_literal.then(|| format!("{name}='{value}'"))
    };
    literal().unwrap_or_else(|| line.to_owned())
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
        let appended = utf16("TELOXIDE_TOKEN=1:a\r\n", u16::to_le_bytes);
        let forms: [(&str, Vec<u8>); 15] = [
            ("clean", CLEAN.into()),
            ("CRLF", CLEAN.replace('\n', "\r\n").into()),
            ("CR", CLEAN.replace('\n', "\r").into()),
            ("a BOM", "\u{feff}TELOXIDE_TOKEN=1:a\nDATABASE_URL=игры.db".into()),
            ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
            ("UTF-16 added to UTF-8", ["DATABASE_URL=игры.db\n".as_bytes(), &appended].concat()),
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
        assert_eq!(value("KEY=\"one\ntwo\""), "one\ntwo");
    }

    #[test]
    fn a_line_that_cannot_be_read_is_named() {
        assert_eq!(read(b"A=1\r\n\r\nTELOXIDE_TOKEN 1:a"), Err(EnvFileError::Line(3)));
        assert_eq!(read(b"A=1\nB=\"open\nC=3"), Err(EnvFileError::Line(2)));
        assert_eq!(read(b"A=\"-100\", \"-200\"\nB=2"), Err(EnvFileError::Line(1)));
        assert_eq!(read(b"DATABASE_URL=\xe8\xe3\xf0\xfb.db"), Err(EnvFileError::Encoding(1)));
    }
}
