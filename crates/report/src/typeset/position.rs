//! The current position as a paper writes it, such as (x₁, …, xₙ, p).

use crate::math::Math;

#[derive(Clone, Default)]
pub(crate) struct Position {
    pub(super) components: Vec<Component>,
}

#[derive(Clone)]
pub(super) struct Component {
    pub name: String,
    pub is_list: bool,
    pub entries: Entries,
}

#[derive(Clone)]
pub(super) enum Entries {
    Each(Vec<Math>),
    WithDots { first: Math, last: Math },
}

impl Entries {
    pub fn items(&self, dots: Math) -> Vec<Math> {
        match self {
            Entries::Each(entries) => entries.clone(),
            Entries::WithDots { first, last } => vec![first.clone(), dots, last.clone()],
        }
    }

    pub fn items_of_tuple(&self) -> Vec<Math> {
        self.items(Math::new("…", r"\ldots "))
    }
}

impl Position {
    pub fn tuple(&self) -> Math {
        let mut items = Vec::new();
        for component in &self.components {
            items.extend(component.entries.items_of_tuple());
        }
        Math::tuple(items)
    }

    /// A position of one number needs no parentheses.
    pub(super) fn as_unit(&self) -> Math {
        match &self.components[..] {
            [only] if !only.is_list => Math::with_commas(only.entries.items_of_tuple()),
            _ => self.tuple(),
        }
    }

    pub fn is_one_list(&self) -> bool {
        matches!(&self.components[..], [only] if only.is_list)
    }

    /// The name of each list, with the tuple of its entries.
    pub fn lists(&self) -> impl Iterator<Item = (&str, Math)> {
        let lists = self.components.iter().filter(|each| each.is_list);
        lists.map(|list| (&*list.name, Math::tuple(list.entries.items_of_tuple())))
    }

    /// The entries of the list with this name, if there may be two or more.
    pub(super) fn entries_of(&self, name: &str) -> Option<&Entries> {
        let list = self.components.iter().find(|each| each.name == name)?;
        match &list.entries {
            Entries::Each(entries) if entries.len() < 2 => None,
            entries => Some(entries),
        }
    }
}
