//! A game's history as a tree, in which what was undone or tried stays as a side line.

use serde::{Deserialize, Serialize};
use sprouts_drawing::Picture;
use sprouts_rules::{Move, Note};

use super::level::Verdict;

/// A place in a game: 0 for its start, and k for just after step k.
pub(crate) type Node = usize;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Move {
        made: Move,
        /// What `perfect` knew of it, if that is who made it.
        verdict: Option<Verdict>,
        /// How it was written, if it came from a record.
        wording: String,
    },
    Resign(usize),
    Tidy,
}

/// Something done in a game, and the picture that it left.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    /// Always an earlier node.
    pub(crate) after: Node,
    pub(crate) action: Action,
    pub(crate) picture: Picture,
    pub(crate) note: Note,
}

/// Where someone is in a history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cursor {
    /// What is on the board.
    pub(crate) here: Node,
    /// How far the line that is being followed was played. It is `here`, or lies ahead of it.
    pub(crate) tip: Node,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct History {
    pub(crate) steps: Vec<Step>,
    /// The end of the main line, which is the game itself. Whatever follows it is a side line.
    pub(crate) main: Node,
    /// Where the players have left the game. It is before `main` after an undo.
    pub(crate) left_at: Cursor,
    pub(crate) start_note: Note,
}

impl Action {
    pub(crate) fn made(&self) -> Option<&Move> {
        if let Self::Move { made, .. } = self { Some(made) } else { None }
    }
}

impl Step {
    pub(crate) fn new(after: Node, action: Action, picture: Picture) -> Self {
        Self { after, action, picture, note: Note::default() }
    }
}

impl Cursor {
    pub(crate) fn at(node: Node) -> Self {
        Self { here: node, tip: node }
    }

    fn renumbered(self, number: impl Fn(Node) -> Node) -> Self {
        Self { here: number(self.here), tip: number(self.tip) }
    }
}

impl History {
    /// The most steps, with those of all side lines.
    pub(crate) const MAX_STEPS: usize = 2_000;

    pub(crate) fn step(&self, node: Node) -> Option<&Step> {
        self.steps.get(node.checked_sub(1)?)
    }

    /// The nodes from `node` back to the start.
    pub(crate) fn back_from(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| Some(self.step(node)?.after))
    }

    /// The steps that lead to `node`, in order.
    pub(crate) fn steps_to(&self, node: Node) -> impl DoubleEndedIterator<Item = &Step> {
        self.back_from(node).filter_map(|node| self.step(node)).collect::<Vec<_>>().into_iter().rev()
    }

    /// The moves and resignations that lead to `node`, in order.
    pub(crate) fn play_to(&self, node: Node) -> impl Iterator<Item = &Action> {
        self.steps_to(node).map(|step| &step.action).filter(|&action| *action != Action::Tidy)
    }

    pub(crate) fn leads_to(&self, node: Node, end: Node) -> bool {
        self.back_from(end).any(|earlier| earlier == node)
    }

    /// Whether the position at `node` is on a side line.
    pub(crate) fn is_aside(&self, node: Node) -> bool {
        !self.leads_to(self.untidied(node), self.main)
    }

    pub(crate) fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        (node + 1..=self.steps.len()).filter(move |&child| self.steps[child - 1].after == node)
    }

    /// Where the first steps after `node` lead, until there are no more.
    fn leaf_below(&self, node: Node) -> Node {
        std::iter::successors(Some(node), |&node| self.children(node).next()).last().unwrap_or(node)
    }

    /// Where the line through `node` ends, keeping to the main line if it can.
    pub(crate) fn end_of(&self, node: Node) -> Node {
        if self.leads_to(node, self.main) { self.main } else { self.leaf_below(node) }
    }

    /// The nodes after the cursor on the line that it follows.
    pub(crate) fn ahead(&self, cursor: Cursor) -> impl DoubleEndedIterator<Item = Node> + use<> {
        let nodes = self.back_from(self.end_of(cursor.tip)).take_while(|&node| node != cursor.here);
        nodes.collect::<Vec<_>>().into_iter().rev()
    }

    pub(crate) fn is_tidying(&self, node: Node) -> bool {
        self.step(node).is_some_and(|step| step.action == Action::Tidy)
    }

    /// The last node up to `node` at which more than the picture changed.
    pub(crate) fn untidied(&self, node: Node) -> Node {
        self.back_from(node).find(|&node| !self.is_tidying(node)).unwrap_or(0)
    }

    /// The cursor at `node`, still on its line if that goes through there.
    pub(crate) fn moved(&self, cursor: Cursor, node: Node) -> Cursor {
        let tip = if self.leads_to(node, cursor.tip) { cursor.tip } else { self.end_of(node) };
        Cursor { here: node, tip }
    }

    pub(crate) fn holds(&self, cursor: Cursor) -> bool {
        cursor.tip <= self.steps.len() && self.leads_to(cursor.here, cursor.tip)
    }

    /// The node with the picture that `other` has at `node`, or one that has since taken its place, reached by the same play.
    pub(crate) fn find(&self, other: &Self, node: Node) -> Option<Node> {
        let Some(step) = other.step(node) else { return Some(0) };
        let nodes = || self.step(node).map(|_| node).into_iter().chain(1..=self.steps.len());
        let has_same_play = |&own: &Node| self.play_to(own).eq(other.play_to(node));
        let has_followed =
            |&own: &Node| self.steps[own - 1].action == step.action && self.may_have_followed(own);
        let same = nodes().filter(|&own| self.steps[own - 1].picture == step.picture);
        same.chain(nodes().filter(has_followed)).find(has_same_play)
    }

    /// Plays a checked step after `node`. What the main line had there becomes a side line.
    pub(crate) fn play(&mut self, step: Step) -> Cursor {
        self.main = self.add(step, |_| true);
        self.thin_out(self.main);
        self.left_at = Cursor::at(self.main);
        self.left_at
    }

    /// Adds a checked step to a side line, and leaves the game itself alone.
    pub(crate) fn try_out(&mut self, step: Step) -> Cursor {
        let main = self.main;
        Cursor::at(self.add(step, |node| node != main))
    }

    /// A move that is made again takes the place of its old self, if nothing came after that, and keeps its note.
    fn add(&mut self, step: Step, may_replace: impl Fn(Node) -> bool) -> Node {
        let is_same = |&child: &Node| {
            step.action.made().is_some()
                && self.steps[child - 1].action.made() == step.action.made()
                && self.children(child).next().is_none()
                && may_replace(child)
        };
        let node = self.children(step.after).find(is_same).unwrap_or(self.steps.len() + 1);
        let note = self.step(node).map_or(step.note, |old| old.note.clone());
        self.steps.splice(node - 1..node.min(self.steps.len()), [Step { note, ..step }]);
        node
    }

    /// Tidying changes no position, so all that came after the cursor still does.
    pub(crate) fn tidy(&mut self, cursor: Cursor, picture: Picture) -> Cursor {
        let number = |node| node + usize::from(node >= cursor.here);
        self.renumber(number);
        self.steps.insert(cursor.here, Step::new(cursor.here, Action::Tidy, picture));
        cursor.renumbered(number)
    }

    /// Drops the side line that the cursor is on, from where it parts from another, and goes there.
    pub(crate) fn drop_side_line(&mut self, cursor: Cursor) -> Cursor {
        let mut aside = self.back_from(cursor.here).take_while(|&node| !self.leads_to(node, self.main));
        let is_fork = |node: Node| node == self.main || self.children(node).count() > 1;
        let first = aside.find(|&node| is_fork(self.steps[node - 1].after));
        drop(aside);
        let Some(first) = first else { return cursor };
        let is_kept: Vec<bool> = (0..=self.steps.len()).map(|node| !self.leads_to(first, node)).collect();
        let number = |node: Node| is_kept[..node].iter().filter(|&&is_kept| is_kept).count();
        let fork = number(self.steps[first - 1].after);
        if !is_kept[self.left_at.tip] {
            self.left_at = Cursor::at(self.main);
        }
        self.renumber(number);
        let mut is_kept = is_kept[1..].iter();
        self.steps.retain(|_| is_kept.next() == Some(&true));
        Cursor { here: fork, tip: self.end_of(fork) }
    }

    /// Forgets all that was done since `node` was.
    pub(crate) fn cut_back_to(&mut self, node: Node) -> Cursor {
        self.steps.truncate(node);
        (self.main, self.left_at) = (node, Cursor::at(node));
        self.left_at
    }

    /// A history of just the steps that lead to `node`.
    pub(crate) fn line_to(&self, node: Node) -> Self {
        let steps = self.steps_to(node).enumerate().map(|(after, step)| Step { after, ..step.clone() });
        let steps: Vec<Step> = steps.collect();
        Self {
            main: steps.len(),
            left_at: Cursor::at(steps.len()),
            steps,
            start_note: self.start_note.clone(),
        }
    }

    fn renumber(&mut self, number: impl Fn(Node) -> Node) {
        let afters = self.steps.iter_mut().map(|step| &mut step.after);
        afters.chain([&mut self.main]).for_each(|node| *node = number(*node));
        self.left_at = self.left_at.renumbered(number);
    }
}
