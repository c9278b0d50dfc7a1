//! Who is in a class, and at which device.

use serde::{Deserialize, Serialize};

use crate::model::{MAX_NAME, Name, Seat};
use crate::protocol::class::{ClassRefusal, Headway};

const MAX_PUPILS: usize = 60;

/// With those who were removed, whose places stay as results refer to them.
pub(super) const MAX_PLACES: usize = 1_000;

const MAX_AT_ONE_DEVICE: usize = 2;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Register(pub(super) Vec<Pupil>);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pupil {
    /// Empty once the pupil is removed.
    pub(super) name: String,
    /// The visitor that plays for them. There is none while they wait for another device.
    pub(super) device: Option<String>,
    /// In the task that is set.
    pub(super) headway: Option<Headway>,
}

impl Pupil {
    pub(super) fn is_removed(&self) -> bool {
        self.name.is_empty()
    }

    pub(super) fn is_released(&self) -> bool {
        !self.is_removed() && self.device.is_none()
    }

    pub(super) fn is_among(&self, present: &[String]) -> bool {
        self.device.as_ref().is_some_and(|device| present.contains(device))
    }
}

impl Register {
    pub(super) fn members(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&pupil| !self.0[pupil].is_removed())
    }

    pub(super) fn at(&self, device: &str) -> Vec<usize> {
        self.members().filter(|&pupil| self.0[pupil].device.as_deref() == Some(device)).collect()
    }

    /// The other pupil at the same device.
    pub(super) fn sharer(&self, pupil: usize) -> Option<usize> {
        self.at(self.0[pupil].device.as_ref()?).into_iter().find(|&other| other != pupil)
    }

    pub(super) fn get_mut(&mut self, pupil: usize) -> Result<&mut Pupil, ClassRefusal> {
        self.0.get_mut(pupil).filter(|pupil| !pupil.is_removed()).ok_or(ClassRefusal::NoSuchPupil)
    }

    pub(super) fn add(&mut self, name: String, device: &str) -> Result<(), ClassRefusal> {
        // A page that never heard its answer asks again.
        if self.at(device).iter().any(|&pupil| self.0[pupil].name == name.trim()) {
            return Ok(());
        }
        self.check_space_at(device)?;
        if self.members().count() >= MAX_PUPILS || self.0.len() >= MAX_PLACES {
            return Err(ClassRefusal::ClassIsFull { most: MAX_PUPILS });
        }
        self.0.push(Pupil { name: self.checked(name, None)?, device: Some(device.into()), headway: None });
        Ok(())
    }

    pub(super) fn rename(&mut self, pupil: usize, name: String) -> Result<(), ClassRefusal> {
        self.get_mut(pupil)?.name = self.checked(name, Some(pupil))?;
        Ok(())
    }

    pub(super) fn resume(&mut self, pupil: usize, device: &str) -> Result<(), ClassRefusal> {
        self.check_space_at(device)?;
        let pupil = Some(self.get_mut(pupil)?).filter(|pupil| pupil.is_released());
        pupil.ok_or(ClassRefusal::NoSuchPupil)?.device = Some(device.into());
        Ok(())
    }

    fn check_space_at(&self, device: &str) -> Result<(), ClassRefusal> {
        if self.at(device).len() < MAX_AT_ONE_DEVICE { Ok(()) } else { Err(ClassRefusal::DeviceIsFull) }
    }

    /// A name that no other pupil has, and that a game would not take for one of its own, such as "You".
    fn checked(&self, name: String, own: Option<usize>) -> Result<String, ClassRefusal> {
        let name =
            Seat { name, computer: None }.checked().map(|seat| seat.name).filter(|name| !name.is_empty());
        let name = name.ok_or(ClassRefusal::NeedsAName { most: MAX_NAME })?;
        let has_it = |pupil| Some(pupil) != own && self.0[pupil].name.to_lowercase() == name.to_lowercase();
        if self.members().any(has_it) || !matches!(Name::read(&name), Name::Named { .. }) {
            return Err(ClassRefusal::NameIsTaken { name });
        }
        Ok(name)
    }
}
