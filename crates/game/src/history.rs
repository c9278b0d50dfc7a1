//! A game's history as a tree, in which what was undone or tried stays as a side line.

use sprouts_drawing::Picture;
use sprouts_rules::{IllegalMove, Move, Record, Rules};

use crate::computer::Verdict;
use crate::seat::Seat;

/// A moment of a game: 0 for its start, and k for just after step k.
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
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct History {
    pub(crate) steps: Vec<Step>,
    /// What is on the board.
    pub(crate) here: Node,
    /// How far the line that is being followed was played. It is `here`, or lies ahead of it.
    pub(crate) tip: Node,
    /// The end of the game proper.
    pub(crate) main: Node,
}

impl Action {
    pub(crate) fn made(&self) -> Option<&Move> {
        if let Self::Move { made, .. } = self { Some(made) } else { None }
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

    pub(crate) fn leads_to(&self, node: Node, end: Node) -> bool {
        self.back_from(end).any(|earlier| earlier == node)
    }

    pub(crate) fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        (node + 1..=self.steps.len()).filter(move |&child| self.steps[child - 1].after == node)
    }

    /// Where the line through `node` ends, keeping to the game proper if it can.
    pub(crate) fn end_of(&self, node: Node) -> Node {
        let start = if self.leads_to(node, self.main) { self.main } else { node };
        std::iter::successors(Some(start), |&node| self.children(node).next()).last().unwrap_or(start)
    }

    /// The nodes after `here` on the line that is being followed.
    pub(crate) fn ahead(&self) -> impl DoubleEndedIterator<Item = Node> + use<> {
        let nodes = self.back_from(self.end_of(self.tip)).take_while(|&node| node != self.here);
        nodes.collect::<Vec<_>>().into_iter().rev()
    }

    pub(crate) fn is_tidying(&self, node: Node) -> bool {
        self.step(node).is_some_and(|step| step.action == Action::Tidy)
    }

    /// The last node up to `node` at which more than the picture changed.
    pub(crate) fn untidied(&self, node: Node) -> Node {
        self.back_from(node).find(|&node| !self.is_tidying(node)).unwrap_or(0)
    }

    pub(crate) fn go_to(&mut self, node: Node) {
        if !self.leads_to(node, self.tip) {
            self.tip = self.end_of(node);
        }
        self.here = node;
    }

    /// Adds a checked step. Away from the end of the game proper it begins a side line, or else what follows becomes one.
    pub(crate) fn push(&mut self, action: Action, picture: Picture, is_aside: bool) {
        let step = Step { after: self.here, action, picture };
        if step.action == Action::Tidy {
            return self.insert(step);
        }
        let is_same = |&child: &Node| {
            step.action.made().is_some()
                && self.steps[child - 1].action.made() == step.action.made()
                && self.children(child).next().is_none()
        };
        let node = self.children(self.here).find(is_same).unwrap_or(self.steps.len() + 1);
        self.steps.splice(node - 1..node.min(self.steps.len()), [step]);
        if self.here == self.main || !is_aside {
            self.main = node;
        }
        (self.here, self.tip) = (node, node);
    }

    /// Tidying changes no position, so all that came after still does.
    fn insert(&mut self, step: Step) {
        let here = self.here;
        self.renumber(|node| node + usize::from(node >= here));
        self.steps.insert(here, step);
    }

    /// Drops the side line that is on the board, from where it parts from another, and goes there.
    pub(crate) fn drop_side_line(&mut self) {
        let aside = self.back_from(self.here).take_while(|&node| !self.leads_to(node, self.main));
        let forks = |&node: &Node| self.children(self.steps[node - 1].after).count() > 1;
        let Some(first) = aside.into_iter().find(forks) else { return };
        let is_kept: Vec<bool> = (0..=self.steps.len()).map(|node| !self.leads_to(first, node)).collect();
        let fork = self.steps[first - 1].after;
        (self.here, self.tip) = (fork, fork);
        self.renumber(|node| is_kept[..node].iter().filter(|&&is_kept| is_kept).count());
        let mut is_kept = is_kept[1..].iter();
        self.steps.retain(|_| is_kept.next() == Some(&true));
        self.tip = self.end_of(self.here);
    }

    /// Forgets all that was done since `node` was.
    pub(crate) fn cut_back_to(&mut self, node: Node) {
        self.steps.truncate(node);
        (self.here, self.tip, self.main) = (node, node, node);
    }

    fn renumber(&mut self, number: impl Fn(Node) -> Node) {
        let afters = self.steps.iter_mut().map(|step| &mut step.after);
        afters.chain([&mut self.here, &mut self.tip, &mut self.main]).for_each(|node| *node = number(*node));
    }
}

/// The record of what was done at these seats. Its players count from the one who starts.
pub(crate) fn record<'a>(
    rules: Rules,
    seats: &[Seat],
    first: usize,
    event: &str,
    actions: impl Iterator<Item = &'a Action>,
) -> Result<Record, IllegalMove> {
    let mut names: Vec<String> = seats.iter().map(|seat| seat.name.clone()).collect();
    names.rotate_left(first);
    let mut record = Record::new(rules).with_names(&names, event);
    for action in actions {
        match *action {
            Action::Move { ref made, ref wording, .. } => record.play_as(made, wording)?,
            Action::Resign(player) if player < seats.len() => {
                record.resign((player + seats.len() - first) % seats.len())?
            }
            Action::Resign(player) => return Err(IllegalMove::NotPlaying(player)),
            Action::Tidy => {}
        }
    }
    Ok(record)
}
