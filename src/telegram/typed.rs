//! A move as people type it: `3`, `пас`, `кп`, `К♠`, `дама червей`, `10d`, `QH`.

use std::sync::LazyLock;

use crate::{
    game::{Call, Card, Cards, Illegal, Move, Play, Rank, SeatView, Suit},
    i18n::fold_lookalikes,
};

/// No move takes more to write.
const LONGEST: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Number(u8),
    Rank(Rank),
    Suit(Suit),
    /// A suit's letter, which comes after the rank.
    Initial(Suit),
    Call(Call),
    Filler,
}

/// In `stem(a|b)`, the stem stands alone or takes one of the endings.
const WORDS: &[(Word, &str)] = &[
    (Word::Number(0), "пас пасую ноль нуль pass zero nil none"),
    (Word::Number(1), "один одна одну one"),
    (Word::Number(2), "два две two"),
    (Word::Number(3), "три three"),
    (Word::Number(4), "четыре four"),
    (Word::Number(5), "пять five"),
    (Word::Number(6), "шесть six"),
    (Word::Number(7), "семь seven"),
    (Word::Number(8), "восемь eight"),
    (Word::Number(9), "девять nine"),
    (Word::Number(10), "десять ten 1o"),
    (Word::Number(11), "одиннадцать eleven"),
    (Word::Rank(Rank::Six), "шестерк(а|у|ой) шах(а|у|ой)"),
    (Word::Rank(Rank::Seven), "семерк(а|у|ой)"),
    (Word::Rank(Rank::Eight), "восьмерк(а|у|ой)"),
    (Word::Rank(Rank::Nine), "девятк(а|у|ой)"),
    (Word::Rank(Rank::Ten), "десятк(а|у|ой)"),
    (Word::Rank(Rank::Jack), "в валет(а|ом) вальт(а|ом) j jack"),
    (Word::Rank(Rank::Queen), "д дам(а|у|ой) q queen"),
    (Word::Rank(Rank::King), "к корол(ь|я|ем) king"),
    (Word::Rank(Rank::Ace), "т туз(а|ом) a ace"),
    (Word::Suit(Suit::Spades), "♠ ♤ пик(а|и|у|ей|овая|овый|овую|овой) вин(и|ей) spade(s)"),
    (
        Word::Suit(Suit::Clubs),
        "♣ ♧ треф(а|ы|у|овая|овый|овую|овой) крест(и|ей|овая|овый|овую|овой) club(s)",
    ),
    (
        Word::Suit(Suit::Hearts),
        "♥ ♡ ❤ черв(а|и|ы|у|ей|овая|овый|овую|овой|онная|онный|онную) heart(s)",
    ),
    (
        Word::Suit(Suit::Diamonds),
        "♦ ♢ буб(и|ей|ен|на|ны|ну|новая|новый|новую|новой) козыр(ь|и|ей|ная|ной|ную) \
         diamond(s) trump(s)",
    ),
    (Word::Initial(Suit::Spades), "п s"),
    (Word::Initial(Suit::Clubs), "т тр к кр c"),
    (Word::Initial(Suit::Hearts), "ч h"),
    (Word::Initial(Suit::Diamonds), "б d"),
    (Word::Call(Call::Take), "беру take"),
    (Word::Call(Call::Blank), "пуст(ая|ую|ой|о) blank"),
    (Word::Filler, "заказ(ываю) взятк(а|и|у) взяток хожу of the bid trick(s) play"),
];

static SPELLINGS: LazyLock<Vec<(String, Word)>> = LazyLock::new(|| {
    let mut spellings = Vec::new();
    for &(word, patterns) in WORDS {
        for pattern in patterns.split(' ') {
            let (stem, endings) = pattern.split_once('(').unwrap_or((pattern, ""));
            let endings = endings.split(['|', ')']);
            spellings.extend(endings.map(|end| (fold_lookalikes(&format!("{stem}{end}")), word)));
        }
    }
    spellings
});

/// What a text may stand for, before any hand is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typed {
    bid: Option<u8>,
    /// `None` if it can only be a bid.
    cards: Option<Cards>,
    /// Whether it gives both a rank and a suit.
    is_whole: bool,
    call: Option<Call>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning {
    /// The legal moves that it may stand for: at least one.
    pub moves: Vec<Move>,
    /// Whether there is no need to ask.
    pub is_sure: bool,
}

#[derive(Clone, Copy, Default)]
struct Parts {
    /// A number or a rank.
    value: Option<Word>,
    suit: Option<Suit>,
    call: Option<Call>,
}

impl Parts {
    fn with(mut self, word: Word) -> Option<Self> {
        let is_new = match word {
            Word::Number(_) | Word::Rank(_) => self.value.replace(word).is_none(),
            Word::Initial(_) if self.value.is_none() => false,
            Word::Suit(suit) | Word::Initial(suit) => self.suit.replace(suit).is_none(),
            Word::Call(call) => self.call.replace(call).is_none(),
            Word::Filler => true,
        };
        is_new.then_some(self)
    }

    /// Reads the rest of a text. Its words need no spaces between them.
    fn read(self, text: &str) -> Option<Self> {
        let text = text.trim_start();
        if text.is_empty() {
            return Some(self);
        }
        let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = text[..text.len() - after_digits.len()].parse().ok().map(Word::Number);
        let known =
            SPELLINGS.iter().filter_map(|(own, word)| Some((*word, text.strip_prefix(own)?)));
        let mut words = known.chain(number.map(|number| (number, after_digits)));
        words.find_map(|(word, rest)| self.with(word)?.read(rest))
    }
}

impl Typed {
    /// `None` if the text is no move at all.
    pub fn read(text: &str) -> Option<Self> {
        let is_noise = |c| ".,!:;()«»\"▸\u{fe0e}\u{fe0f}\u{feff}\u{200b}\u{20e3}".contains(c);
        let text = text.replace(is_noise, " ").to_lowercase();
        if text.trim().chars().count() > LONGEST {
            return None;
        }
        let Parts { value, suit, call } = Parts::default().read(&fold_lookalikes(&text))?;
        value.or(suit.map(Word::Suit)).or(call.map(Word::Call))?;
        // A Latin T is the ten to some people, and the Russian ace to others.
        let is_latin_t = !text.chars().any(|c| c.is_alphabetic() && !c.is_ascii())
            && (text.trim().starts_with('t') && !text.contains("ace"));
        let has_value = |card: Card| match value {
            Some(Word::Number(number)) => card.rank().symbol() == number.to_string(),
            Some(Word::Rank(Rank::Ace)) if is_latin_t => {
                [Rank::Ten, Rank::Ace].contains(&card.rank())
            }
            Some(Word::Rank(rank)) => card.rank() == rank,
            _ => call.is_none() || card.rank() == Rank::Six,
        };
        let fits = |card: &Card| has_value(*card) && suit.is_none_or(|suit| card.suit() == suit);
        let cards: Cards = Cards::DECK.into_iter().filter(fits).collect();
        let bid = match value {
            Some(Word::Number(bid)) if suit.is_none() && call != Some(Call::Blank) => Some(bid),
            _ => None,
        };
        let cards = Some(cards).filter(|cards| bid.is_none() || !cards.is_empty());
        Some(Self { bid, cards, is_whole: value.is_some() && suit.is_some(), call })
    }

    /// What it means to this seat now, or the rule that it breaks.
    pub fn meaning(self, view: &SeatView) -> Result<Meaning, Illegal> {
        match view.public().turn() {
            None => return Err(Illegal::MatchOver),
            Some(turn) if turn != view.seat() => return Err(Illegal::OutOfTurn { turn }),
            Some(_) => {}
        }
        if view.public().round().is_bidding() {
            let bid = Move::Bid(self.bid.ok_or(Illegal::BidExpected)?);
            return view.check(bid).map(|()| Meaning { moves: vec![bid], is_sure: true });
        }
        let held = self.cards.ok_or(Illegal::CardExpected)? & view.hand();
        let first = held.into_iter().next().ok_or(Illegal::NotHeld)?;
        let mut moves = view.legal_moves();
        moves.retain(|choice| {
            matches!(choice, Move::Play(Play { card, call })
                if held.contains(*card) && self.call.is_none_or(|own| *call == Some(own)))
        });
        if moves.is_empty() {
            view.check(Move::Play(Play { card: first, call: self.call }))?;
        }
        // Half a card's name may be a late bid or a slip of the thumb, and a move cannot be taken back.
        Ok(Meaning { is_sure: self.is_whole && held.len() == 1 && moves.len() == 1, moves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards(text: &str) -> String {
        Typed::read(text).unwrap_or_else(|| panic!("{text}")).cards.unwrap().to_string()
    }

    #[test]
    fn a_card_is_read_in_either_language_and_any_mix_of_letters() {
        for (card, spellings) in [
            (
                "KS",
                "кп|КП|К♠|K♠️|♠К|kп|Ks|к п|король пик|Пиковый король!|king of spades|\u{feff}кп\r\n",
            ),
            ("QH", "QH|qh|QН|дч|дама червей|Дамой червей|червовая дама|Д❤️|the queen of hearts"),
            ("10D", "10d|10 D|10б|1Od|десятка бубён|десять буби|10♦|козырная десятка|ten diamonds"),
            ("JC", "вт|Bт|вк|JС|валет треф|валет крестей|▸В♣️"),
            ("AC", "тт|Тк|Tт|АС|ac|туз треф|Т♣|the ace of clubs"),
            ("KC", "кт|кк|KC|КС"),
            ("7S", "7п|7s|семерка пик|семёрку пик|7 вини"),
        ] {
            for text in spellings.split('|') {
                assert_eq!(cards(text), card, "{text}");
                assert!(Typed::read(text).unwrap().is_whole, "{text}");
            }
        }
    }

    #[test]
    fn a_latin_t_and_half_a_name_stand_for_several_cards() {
        assert_eq!(cards("Th"), "10H AH");
        assert_eq!(cards("дама"), "QS QC QH QD");
        assert_eq!(cards("беру"), "6S 6C");
        assert_eq!(cards("6ч"), "");
    }

    #[test]
    fn a_bid_is_a_number_or_a_word() {
        for (bid, spellings) in [
            (0, "0|пас|ПАС|пac|pass|ноль"),
            (3, "3| 3.|три|заказ 3|беру 3|3 взятки|3️⃣|three tricks"),
            (11, "11|одиннадцать"),
        ] {
            for text in spellings.split('|') {
                assert_eq!(Typed::read(text).unwrap().bid, Some(bid), "{text}");
            }
        }
    }

    #[test]
    fn a_wild_six_takes_its_call() {
        for (text, call) in
            [("6п беру", Call::Take), ("6S:take", Call::Take), ("пустая 6♠", Call::Blank)]
        {
            assert_eq!((cards(text).as_str(), Typed::read(text).unwrap().call), ("6S", Some(call)));
        }
    }

    #[test]
    fn talk_is_no_move() {
        let long = "of ".repeat(100) + "QH";
        for text in
            ["", "да", "нет", "ок", "привет", "ха", "ha", "the", "кп дч", "-1", "1 2", "😀", &long]
        {
            assert_eq!(Typed::read(text), None, "{text}");
        }
    }
}
