//! What stands before the moves: `8- (Ann* - Bob, Spring Cup) {v1 crossing}`.

use std::fmt;

use super::marks::Convention;
use super::mistyped::near_move;
use super::scanner::{Fault, Scanner};
use super::written::Written;
use crate::{Cause, Position, Rules, Spot, Start, Variations};

/// The most characters between the brackets of the names.
const MAX_NAMES: usize = 1000;

/// The most brackets within one another there.
const MAX_DEPTH: i32 = 8;

/// The most characters in a set-up, with any spaces.
const MAX_SETUP: usize = 8000;

pub(super) struct Header {
    pub(super) start: Position,
    pub(super) names: Vec<String>,
    pub(super) event: String,
    pub(super) convention: Convention,
}

/// What looks like a header. Only the moves after it can tell whether it begins a game.
pub(super) struct Heading<'a> {
    pub(super) start: Scanner<'a>,
    after_sign: Scanner<'a>,
    pub(super) end: Scanner<'a>,
    /// Without the extra one.
    spots: usize,
    misere: bool,
    /// What stands in the `<1>` of `3<1>+`.
    extra: Option<usize>,
    pub(super) is_signed: bool,
    /// Whether it has players, or our braces.
    pub(super) is_named: bool,
    pub(super) begins_line: bool,
}

/// Up to `most` characters of the words that are wanted. Cutting can leave one that is not.
fn words(text: &str, most: usize, is_wanted: impl Fn(&str) -> bool) -> String {
    let join = |text: &str| {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control() || "()".contains(c));
        words.filter(|word| !word.is_empty() && is_wanted(word)).collect::<Vec<_>>().join(" ")
    };
    join(&join(text).chars().take(most).collect::<String>())
}

pub(super) fn plain_event(event: &str) -> String {
    words(event, 200, |_| true)
}

pub(super) fn plain_name(name: &str) -> String {
    let name: String =
        super::scanner::plain(&plain_event(&name.replace([',', '*'], " "))).into_iter().collect();
    words(&name, 100, |word| word != "-")
}

pub(super) fn write(
    f: &mut fmt::Formatter,
    position: &Position,
    names: &[String],
    event: &str,
) -> fmt::Result {
    let rules = position.rules();
    let is_standard =
        (rules.players, rules.crossing, rules.start_lines, rules.move_limit) == (2, false, 3, None);
    let has_extra = is_standard && has_extra_spot(position);
    let setup = position.setup().filter(|_| !has_extra);
    let (spots, extra) = if has_extra { (rules.spots - 1, "<1>") } else { (rules.spots, "") };
    write!(f, "{spots}{extra}{}", if rules.misere { '-' } else { '+' })?;
    if names.iter().any(|name| !name.is_empty()) || !event.is_empty() {
        let name =
            |player: usize| names.get(player).filter(|name| !name.is_empty()).map_or("?", String::as_str);
        let names: Vec<&str> = (0..rules.players).map(name).collect();
        write!(f, " ({}{}{event})", names.join(" - "), if event.is_empty() { "" } else { ", " })?;
    }
    let (version, four_lines) = match rules.new_lines {
        _ if rules.brussels => (3, "brussels"),
        lines => (1 + u8::from(setup.is_some()), if lines == 4 { "lines=4" } else { "start-lines=4" }),
    };
    let extras = [
        (rules.players != 2).then(|| format!("players={}", rules.players)),
        rules.crossing.then(|| "crossing".into()),
        (rules.start_lines == 4).then(|| four_lines.into()),
        rules.move_limit.map(|limit| format!("move-limit={limit}")),
        setup.map(|start| format!("setup={start}")),
    ];
    if extras.iter().any(Option::is_some) {
        write!(f, " {{v{version}")?;
        extras.iter().flatten().try_for_each(|extra| write!(f, " {extra}"))?;
        write!(f, "}}")?;
    }
    Ok(())
}

/// Untouched spots, and last a spot with one life.
fn with_extra_spot(spots: usize, lives: u8) -> Option<Start> {
    Start::of_spots(std::iter::repeat_n(lives, spots).chain([1]).collect())
}

/// Whether a game began as the club's `3<1>+` does.
pub(super) fn has_extra_spot(position: &Position) -> bool {
    position.setup().is_some_and(|start| {
        start.lines().is_empty()
            && matches!(start.lives(), [usual @ .., 3, 1] if usual.iter().all(|&lives| lives == 3))
    })
}

/// The header that begins here, if one may.
pub(super) fn heading<'a>(start: &Scanner<'a>, is_first_word: bool) -> Option<Heading<'a>> {
    let mut after_sign = start.clone();
    let spots = after_sign.number()?;
    let mut ahead = after_sign.clone();
    let extra = ahead.eat('<').then(|| ahead.number()).flatten().filter(|_| ahead.eat('>'));
    if extra.is_some() {
        after_sign = ahead;
    }
    let sign = sign(&mut after_sign, is_first_word, spots.saturating_add(1))?;
    let mut end = after_sign.clone();
    let has_players = names(&mut end).is_some_and(|inside| players(&inside).0.len() > 1);
    // Only the faults of a header that is chosen count.
    let has_braces = !matches!(extension(&mut end, &mut Variations::standard(1), &mut None), Ok(None));
    Some(Heading {
        start: start.clone(),
        after_sign,
        end,
        spots,
        misere: sign == '-',
        extra,
        is_signed: sign != ' ',
        is_named: has_players || has_braces,
        begins_line: begins_line(start),
    })
}

impl Heading<'_> {
    /// The number of the first new dot, as the club counts.
    pub(super) fn first_new(&self) -> usize {
        self.spots.saturating_add(1)
    }

    /// Whether its first move may make this spot. The club gives an extra spot no number, and we do.
    pub(super) fn begins_with(&self, new: Spot) -> bool {
        new.index() == self.spots || (self.has_extra() && new.index() == self.first_new())
    }

    pub(super) fn has_extra(&self) -> bool {
        self.extra.is_some()
    }

    pub(super) fn is_prominent(&self) -> bool {
        self.is_named || (self.is_signed && self.begins_line)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.spots, self.misere, self.extra) == (other.spots, other.misere, other.extra)
    }

    /// Whether it is more than the `8+` of "ages 8+ welcome".
    pub(super) fn stands_out(&self) -> bool {
        let mut rest = self.after_sign.clone();
        names(&mut rest);
        if !matches!(extension(&mut rest, &mut Variations::standard(1), &mut None), Ok(None)) {
            return true;
        }
        let mut result = rest.clone();
        result.take_while(|c| !c.is_alphanumeric() && c != '{');
        let has_result = match result.skip_word() {
            ['I'] => result.ends_line(),
            ['{'] => result.eat('"'),
            word => word == ['I', 'I'],
        };
        let evidence = [self.begins_line, has_result || rest.ends_line(), self.is_named];
        evidence.into_iter().filter(|&holds| holds).count() > 1
    }

    /// The names and the occasion.
    pub(super) fn players(&self) -> (Vec<String>, String) {
        let inside = names(&mut self.after_sign.clone()).unwrap_or_default();
        let (names, event) = players(&inside);
        // One name is a label, such as "(L1)".
        (names.iter().filter(|_| names.len() > 1).map(|name| name.replace('?', "")).collect(), event.into())
    }

    pub(super) fn read(&self) -> Result<Header, Fault> {
        let error = |cause| self.start.error(cause);
        if self.extra.is_some_and(|extra| extra != 1) {
            return Err(error(Cause::ExtraSpots { typed: self.after_sign.quote(&self.start) }));
        }
        let mut variations = Variations::standard(self.spots.saturating_add(self.extra.unwrap_or(0)));
        variations.misere = self.misere;
        let (mut text, mut setup) = (self.after_sign.clone(), None);
        names(&mut text);
        let version = extension(&mut text, &mut variations, &mut setup)?;
        let rules = Rules::new(variations).map_err(|fault| error(fault.into()))?;
        let setup = setup.or_else(|| with_extra_spot(self.extra.map(|_| self.spots)?, rules.start_lines));
        let start = setup
            .map_or(Ok(Position::start(rules)), |setup| Position::set_up(rules, setup))
            .map_err(error)?;
        let convention = if version == Some(1) { Convention::Slots } else { Convention::of(&start) };
        let (names, event) = self.players();
        Ok(Header { start, names, event, convention })
    }
}

/// Whether no word is before this place on its line, but for a label such as "(L1)".
fn begins_line(place: &Scanner) -> bool {
    let mut before = place.behind().iter().rev().take(MAX_NAMES).take_while(|&&c| c != '\n');
    match before.find(|&&c| c.is_alphanumeric() || c == ')') {
        Some(')') => before.any(|&c| c == '(') && before.all(|c| !c.is_alphanumeric()),
        word => word.is_none(),
    }
}

/// The sign after a number that begins a header, or a space for none. `None` if the number is mere prose.
fn sign(text: &mut Scanner, is_first_word: bool, next_dot: usize) -> Option<char> {
    let is_tight = matches!(text.peek(), Some('+' | '-'));
    let sign = ['+', '-'].into_iter().find(|&sign| text.spaced(sign));
    let mut ahead = text.clone();
    let has_space = !ahead.take_while(char::is_whitespace).is_empty();
    let is_header = match ahead.peek() {
        _ if Written::is_next(&ahead) => true,
        None => is_tight || is_first_word,
        _ if (has_space || sign == Some('+'))
            && near_move(&ahead, next_dot).is_some_and(|near| near.is_sure || is_tight || is_first_word) =>
        {
            true
        }
        Some('(' | '{') => sign.is_some() || is_first_word || has_moves_after_names(ahead, next_dot),
        Some(next) => is_tight && (has_space || ".,:;?)*_\"”".contains(next)),
    };
    is_header.then_some(sign.unwrap_or(' '))
}

fn has_moves_after_names(mut text: Scanner, next_dot: usize) -> bool {
    names(&mut text).is_some() && {
        text.skip_spaces();
        Written::is_next(&text) || near_move(&text, next_dot).is_some()
    }
}

/// The names and the occasion.
fn players(inside: &str) -> (Vec<String>, &str) {
    let (players, event) = inside.split_once(',').unwrap_or((inside, ""));
    let players = players.replace('\n', " ");
    (players.split(if players.contains(" - ") { " - " } else { "-" }).map(plain_name).collect(), event)
}

/// What is between the brackets that come next, which may hold others.
fn names(text: &mut Scanner) -> Option<String> {
    let (mut ahead, mut inside, mut depth) = (text.clone(), String::new(), 1);
    ahead.spaced('(').then_some(())?;
    for _ in 0..MAX_NAMES {
        let next = ahead.peek()?;
        ahead.eat(next);
        depth += i32::from(next == '(') - i32::from(next == ')');
        if depth > MAX_DEPTH {
            return None;
        } else if depth == 0 {
            // In `(9)2` a move has lost its first dot.
            let is_move = inside.parse::<usize>().is_ok()
                && !Written::is_next(&ahead)
                && ahead.clone().number().is_some();
            (!is_move).then_some(())?;
            *text = ahead;
            return Some(inside);
        }
        inside.push(next);
    }
    None
}

/// Reads our braces, and gives their version if there were any. Other braces are prose.
fn extension(
    text: &mut Scanner,
    variations: &mut Variations,
    setup: &mut Option<Start>,
) -> Result<Option<usize>, Fault> {
    let mut ahead = text.clone();
    let version = (ahead.spaced('{') && ahead.spaced('v')).then(|| ahead.number()).flatten();
    match version {
        None => return Ok(None),
        Some(1..=3) => *text = ahead,
        Some(version) => {
            return Err(ahead.error(Cause::NewerHeader { version }));
        }
    }
    while !text.spaced('}') {
        text.skip_spaces();
        let start = text.clone();
        let name: String = text.take_while(|c| c.is_alphabetic() || c == '-').iter().collect();
        if name == "setup" && version > Some(1) && text.eat('=') {
            // Mail wraps long lines.
            let walks = text.take_up_to(MAX_SETUP, |c| c != '}').iter().filter(|c| !c.is_whitespace());
            *setup = Some(walks.collect::<String>().parse().map_err(|cause| start.error(cause))?);
            continue;
        }
        match (name.as_str(), text.eat('=').then(|| text.number())) {
            ("players", Some(Some(players))) => variations.players = players,
            ("brussels", None) if version == Some(3) => variations.brussels = true,
            ("crossing", None) => variations.crossing = true,
            ("start-lines", Some(Some(4))) => variations.start_lines = 4,
            ("lines", Some(Some(4))) => (variations.start_lines, variations.new_lines) = (4, 4),
            ("move-limit", Some(Some(limit))) => variations.move_limit = Some(limit),
            _ => return Err(start.error(Cause::UnknownVariation)),
        }
    }
    Ok(version)
}
