//! Files of positions that are lost in misère play: ours, which also name game trees, and GLOP's.

use std::io::BufRead;

use super::{LineError, Records, heap, position, unreduced};
use crate::{Lands, Walks};

/// The first line of a misère file. It ends in the format's version.
pub const MISERE_HEADER: &str = "[Sprouts_Misere:1]";

/// That of GLOP's, which has no trees and no heaps.
#[doc(hidden)]
pub const GLOP_MISERE_HEADER: &str = "[WinLoss_Misere:Losing_Position]";

/// A game tree that a file has defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeName {
    /// Trees count from 1 as they are defined. 0 is the game with no move.
    pub number: usize,
    /// Whether a Nim heap of one is beside it.
    pub has_star: bool,
}

/// A claim, not yet checked, that the player to move loses a sum of games.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The number of the line, from 1.
    pub line: usize,
    /// The lands of the sum.
    pub lands: Lands,
    /// Its trees.
    pub trees: Vec<TreeName>,
    /// The size of its Nim heap.
    pub heap: usize,
}

/// A line of a misère file. The kinds are those of this version of the format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MisereLine {
    /// Says that a land of at most this many lives is to count as its reduced tree. Only the first line can.
    TreeLives(usize),
    /// Defines the next tree.
    Tree {
        /// The number of the line, from 1.
        line: usize,
        /// Its options, which are earlier trees.
        options: Vec<TreeName>,
    },
    /// Claims a loss.
    Loss(Loss),
}

impl MisereLine {
    /// The most that [`TreeLives`](Self::TreeLives) can be. Each life more at least doubles the cost of the trees.
    pub const MAX_TREE_LIVES: usize = 14;
}

/// The lines of a misère file, read one at a time. It stops at the first error.
///
/// ```
/// use sprouts_rules::{MisereFile, MisereLine};
///
/// let mut lines = MisereFile::new("[Sprouts_Misere:1]\nt1 = t0 t0'\n! t1 *2\n".as_bytes());
/// assert!(matches!(lines.next(), Some(Ok(MisereLine::Tree { options, .. })) if options[1].has_star));
/// assert!(matches!(lines.next(), Some(Ok(MisereLine::Loss(loss))) if loss.heap == 2));
/// ```
#[derive(Debug)]
pub struct MisereFile<R> {
    records: Records<R>,
    /// The length of each tree's longest game.
    heights: Vec<usize>,
    has_begun: bool,
}

impl<R: BufRead> MisereFile<R> {
    /// Starts to read `source`. One with nothing in it has no lines.
    pub fn new(source: R) -> Self {
        Self {
            records: Records::new(source, &[MISERE_HEADER, GLOP_MISERE_HEADER], "misère losses"),
            heights: vec![0],
            has_begun: false,
        }
    }

    /// The position of the latest loss, as the file spells it.
    #[doc(hidden)]
    pub fn spelling(&self) -> &str {
        self.records.spelling()
    }

    /// The next line, with its position in `walks` as it is written, and no lands. That is twice as quick.
    #[doc(hidden)]
    pub fn next_unreduced(&mut self, walks: &mut Walks) -> Option<Result<MisereLine, LineError>> {
        self.next_with(|word| unreduced(word, walks))
    }

    fn next_with(
        &mut self,
        mut position: impl FnMut(&str) -> Result<Lands, String>,
    ) -> Option<Result<MisereLine, LineError>> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.records.next(|line, words| match words {
            ["tree-lives", rest @ ..] => match rest.concat().parse() {
                Ok(lives) if is_first && rest.len() == 1 && lives <= MisereLine::MAX_TREE_LIVES => {
                    Ok(MisereLine::TreeLives(lives))
                }
                _ => Err(format!(
                    "tree-lives must follow the header, with a number up to {}",
                    MisereLine::MAX_TREE_LIVES
                )),
            },
            _ => parse(&mut self.heights, line, words, &mut position),
        })
    }
}

impl<R: BufRead> Iterator for MisereFile<R> {
    type Item = Result<MisereLine, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(position)
    }
}

fn parse(
    heights: &mut Vec<usize>,
    line: usize,
    words: &[&str],
    position: impl FnOnce(&str) -> Result<Lands, String>,
) -> Result<MisereLine, String> {
    let names =
        |words: &[&str]| words.iter().map(|word| name(word, heights.len())).collect::<Result<Vec<_>, _>>();
    let height = |name: &TreeName| heights[name.number] + usize::from(name.has_star);
    let too_long = || format!("no game lasts more than {} moves", Lands::MAX_LIVES);
    if let [defined, "=", options @ ..] = words {
        if *defined != format!("t{}", heights.len()) {
            return Err(format!("the next tree to be defined is t{}", heights.len()));
        }
        let options = names(options)?;
        let height = options.iter().map(|option| height(option) + 1).max().unwrap_or(0);
        heights.push(height);
        return if height > Lands::MAX_LIVES {
            Err(too_long())
        } else {
            Ok(MisereLine::Tree { line, options })
        };
    }
    let (lands, rest) = words.split_first().ok_or("the line is empty")?;
    let (heap, rest) = match rest.last().and_then(|last| last.strip_prefix('*')) {
        Some(size) => (heap(size, "heap")?, &rest[..rest.len() - 1]),
        None => (0, rest),
    };
    let (lands, trees) = (position(lands)?, names(rest)?);
    if trees.iter().map(height).sum::<usize>() > Lands::MAX_LIVES {
        return Err(too_long());
    }
    Ok(MisereLine::Loss(Loss { line, lands, trees, heap }))
}

fn name(word: &str, defined: usize) -> Result<TreeName, String> {
    let bare = word.strip_suffix('\'').unwrap_or(word);
    match bare.strip_prefix('t').and_then(|digits| digits.parse().ok()) {
        Some(number) if number < defined => Ok(TreeName { number, has_star: bare != word }),
        Some(number) => Err(format!("t{number} is used before it is defined")),
        None => Err(format!(
            "{:?} is not the name of a tree, such as t3",
            word.chars().take(20).collect::<String>()
        )),
    }
}
