//! A program written against release 1.
//!
//! cargo-semver-checks does not compare types, so each library has a module that need only compile. It names
//! the types of every public function, constant, field and variant, and the traits that are not derived.

#![allow(deprecated)]
// It is never edited, so no later lint may ask for that.
#![allow(warnings, clippy::all)]

macro_rules! calls {
    ($($($part:ident)::+ $([$($generics:tt)*])? ($($name:ident: $type:ty),*) -> $result:ty;)*) => {$(
        const _: () = {
            fn call$(<$($generics)*>)?($($name: $type),*) -> $result {
                $($part)::+($($name),*)
            }
        };
    )*};
}

macro_rules! constants {
    ($($($part:ident)::+: $type:ty;)*) => {$(
        const _: $type = $($part)::+;
    )*};
}

macro_rules! fields {
    ($($owner:ty { $($name:tt: $type:ty),* })*) => {$($(
        const _: fn(&$owner) -> *const $type = |it| &raw const it.$name;
    )*)*};
}

macro_rules! variants {
    ($($owner:ty = $variant:path { $($name:tt: $type:ty),* })*) => {$($(
        const _: fn($owner) -> Option<$type> = |it| match it {
            $variant { $name: field, .. } => Some(field),
            _ => None,
        };
    )*)*};
}

macro_rules! implements {
    ($($type:ty: [$($bounds:tt)*];)*) => {$(
        const _: () = {
            const fn has<T: $($bounds)*>() {}
            has::<$type>()
        };
    )*};
}

mod checker;
mod drawing;
mod game;
mod page;
mod rules;
mod server;
mod shell;
mod solver;
mod stored;
