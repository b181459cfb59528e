//! `#[cfg]` and `#[cfg_attr]` on entries.
//!
//! A function-like macro gets its input before conditions are evaluated, and a derive after. So a
//! list with conditions is read twice. The first reading puts each entry's conditions on a field
//! of a hidden struct; the second, by a derive on that struct, sees which fields are left.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Data, DeriveInput, FieldsNamed};

use crate::lints;

pub struct Conditions {
    /// The conditions met so far in this reading, by entry.
    asked: Vec<Vec<Attribute>>,
    /// After the first reading, the fields that are left, with what their `cfg_attr`s became.
    answers: Option<HashMap<Ident, Vec<Attribute>>>,
    /// The `#[allow]`s of the entries that are left.
    pub lints: Vec<Attribute>,
}

impl Conditions {
    /// `answers` are the fields that are left, in braces, or nothing in the first reading.
    pub fn new(answers: TokenStream) -> Self {
        let by_name = |fields: FieldsNamed| {
            fields.named.into_iter().filter_map(|field| Some((field.ident?, field.attrs))).collect()
        };
        let answers = syn::parse2(answers).ok().map(by_name);
        Self { asked: Vec::new(), answers, lints: Vec::new() }
    }

    /// An entry's attributes other than conditions and lints, or `None` if the entry is left out.
    pub fn apply(&mut self, attributes: Vec<Attribute>) -> Option<Vec<Attribute>> {
        let (conditions, mut others): (Vec<_>, Vec<_>) =
            attributes.into_iter().partition(is_condition);
        if !conditions.is_empty() {
            let field = field(self.asked.len());
            self.asked.push(conditions);
            if let Some(answers) = &mut self.answers {
                let left = answers.remove(&field)?;
                others.extend(left.into_iter().filter(|left| !is_condition(left)));
            }
        }
        self.lints.extend(others.extract_if(.., |other| lints::is_allowance(other)));
        Some(others)
    }

    pub fn are_open(&self) -> bool {
        self.answers.is_none() && !self.asked.is_empty()
    }

    /// The hidden struct that starts the second reading.
    pub fn question(&self, library: &Ident, name: &Ident, input: &TokenStream) -> TokenStream {
        let fields = self.asked.iter().enumerate().map(|(position, conditions)| {
            let field = field(position);
            quote!(#(#conditions)* #field: ())
        });
        quote! {
            #[derive(#library::__private::Configured)]
            #[registry(#input)]
            struct #name { #(#fields),* }
        }
    }
}

/// The macro's input and the answers, from the hidden struct as its derive gets it.
pub fn answered(item: DeriveInput) -> Option<(TokenStream, TokenStream)> {
    let Data::Struct(data) = item.data else { return None };
    let input = item.attrs.iter().find(|attribute| attribute.path().is_ident("registry"))?;
    Some((input.meta.require_list().ok()?.tokens.clone(), data.fields.into_token_stream()))
}

fn field(position: usize) -> Ident {
    format_ident!("_{position}")
}

fn is_condition(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr")
}
