//! The struct that a derive is on.

use std::mem;

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Attribute, Visibility};

use super::Derive;
use crate::item::{Field, Item, Parameter};
use crate::library;
use crate::mistakes::Mistakes;

#[derive(Clone)]
pub struct Struct {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub predicates: TokenStream,
    pub fields: Vec<Field>,
    /// The path of partwise.
    pub library: TokenStream,
}

impl Struct {
    pub fn read(tokens: TokenStream, derive: &Derive, mistakes: &mut Mistakes) -> Option<Self> {
        let item: Item = mistakes.check(syn::parse2(tokens))?;
        let fields = item.fields();
        let Item { attributes, visibility, keyword, name, parameters, predicates, .. } = item;
        if keyword != "struct" {
            let message = format!("`#[derive({})]` goes on a struct", derive.name);
            mistakes.add(quote!(#keyword #name), message);
            return None;
        }
        let mut lifetimes = parameters.iter().filter(|parameter| parameter.is_lifetime);
        if let Some(Parameter { name: lifetime, .. }) = lifetimes.nth(derive.borrows.into()) {
            let message = if derive.borrows {
                format!("`{name}` has a second lifetime, `{lifetime}`; use one for all its fields")
            } else {
                format!("`{name}` can't be a bundle, as it borrows for `{lifetime}`; own the data")
            };
            mistakes.add(lifetime, message);
            return None;
        }
        let fields = mistakes.check(fields)?;
        let library = library::option(&attributes, derive.attribute, mistakes);
        Some(Self { attributes, visibility, name, parameters, predicates, fields, library })
    }

    /// The start of an impl of `implemented`, with `more` parameters and `bounds` that end in commas.
    ///
    /// All that an impl needs of the fields is among its bounds, under a `for` or with a parameter so
    /// that it isn't tested here. A bad field is then reported as in a tuple, where the struct is used.
    pub fn header(
        &self,
        more: TokenStream,
        implemented: TokenStream,
        bounds: TokenStream,
    ) -> TokenStream {
        let (Self { parameters, predicates, .. }, ty) = (self, self.ty());
        let declarations = parameters.iter().map(|parameter| &parameter.declaration);
        quote! {
            #[automatically_derived]
            impl<#(#declarations,)* #more> #implemented for #ty
            where #bounds #predicates
        }
    }

    /// The struct with its parameters.
    pub fn ty(&self) -> TokenStream {
        let (name, arguments) = (&self.name, self.parameters.iter().map(|it| &it.name));
        quote!(#name<#(#arguments),*>)
    }

    /// The type with `'__w` in place of the struct's lifetime.
    pub fn reborrow(&self, ty: &TokenStream) -> TokenStream {
        let lifetime = self.parameters.iter().find(|parameter| parameter.is_lifetime);
        let (lifetime, mut previous) = (lifetime.map(|it| it.name.to_string()), String::new());
        let rename = |token: TokenTree| {
            let spelling = mem::replace(&mut previous, token.to_string()) + &previous;
            match token {
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.reborrow(&group.stream())).into()
                }
                _ if Some(spelling) == lifetime => Ident::new("__w", Span::call_site()).into(),
                other => other,
            }
        };
        ty.clone().into_iter().map(rename).collect()
    }

    /// Bounds that let the struct be reborrowed for any lifetime.
    pub fn static_bounds(&self) -> TokenStream {
        let types = self.parameters.iter().filter(|parameter| parameter.is_type());
        types.map(|Parameter { name, .. }| quote!(#name: 'static,)).collect()
    }
}
