//! `#[cfg]` and `#[cfg_attr]` on entries.
//!
//! A function-like macro gets its input before conditions are evaluated, and a derive after. So a
//! registry with conditions is read twice. The first reading puts each entry's conditions on a field
//! of a hidden struct; the second, by a derive on that struct, sees which fields are left.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput};

#[derive(Default)]
pub struct Conditions {
    /// The conditions met so far in this reading, by entry.
    asked: Vec<Vec<Attribute>>,
    /// In the second reading, the fields that are left, with what their `cfg_attr`s became.
    answers: Option<HashMap<Ident, Vec<Attribute>>>,
}

impl Conditions {
    /// The conditions for the second reading, and the macro's input.
    pub fn answered(item: DeriveInput) -> Option<(Self, TokenStream)> {
        let Data::Struct(data) = item.data else { return None };
        let input = item.attrs.iter().find(|attribute| attribute.path().is_ident("registry"))?;
        let fields = data.fields.into_iter().filter_map(|field| Some((field.ident?, field.attrs)));
        let conditions = Self { asked: Vec::new(), answers: Some(fields.collect()) };
        Some((conditions, input.meta.require_list().ok()?.tokens.clone()))
    }

    /// An entry's attributes other than conditions, or `None` if the entry is left out.
    pub fn apply(&mut self, attributes: Vec<Attribute>) -> Option<Vec<Attribute>> {
        let (conditions, mut others): (Vec<_>, Vec<_>) =
            attributes.into_iter().partition(is_condition);
        if conditions.is_empty() {
            return Some(others);
        }
        let field = field(self.asked.len());
        self.asked.push(conditions);
        if let Some(answers) = &mut self.answers {
            others.extend(answers.remove(&field)?.into_iter().filter(|left| !is_condition(left)));
        }
        Some(others)
    }

    /// The hidden struct that starts the second reading, if one is needed.
    pub fn question(&self, library: &Ident, input: &TokenStream) -> Option<TokenStream> {
        if self.asked.is_empty() {
            return None;
        }
        let fields = self.asked.iter().enumerate().map(|(position, conditions)| {
            let field = field(position);
            quote!(#(#conditions)* #field: ())
        });
        Some(quote! {
            const _: () = {
                #[derive(#library::__private::Configured)]
                #[registry(#input)]
                struct __Conditions { #(#fields),* }
            };
        })
    }
}

fn field(position: usize) -> Ident {
    format_ident!("_{position}")
}

fn is_condition(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr")
}
