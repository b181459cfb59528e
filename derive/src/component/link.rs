//! The impl that tells partwise a link's target.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Data, DeriveInput, Type};

use crate::item::{Field, Item};
use crate::mistakes::Mistakes;
use crate::syntax;

pub struct Link<'a> {
    fields: Vec<Field<'a>>,
    /// The position of the handle among them.
    target: usize,
    is_packed: bool,
}

impl<'a> Link<'a> {
    /// `option` is the word `link`.
    pub fn read(item: &'a DeriveInput, option: &Ident, mistakes: &mut Mistakes) -> Option<Self> {
        let (name, fields) = (&item.ident, item.fields());
        if !matches!(item.data, Data::Struct(_)) {
            mistakes.add(option, format!("`{name}` can't be a link, as it is not a struct"));
            return None;
        }
        let is_marked = |field: &Field| syntax::has(field.attributes, "component", &["target"]);
        let is_any_marked = fields.iter().any(is_marked);
        // A lone field may be a handle under another name, which the compiler then checks.
        let is_handle = |&at: &usize| match syntax::bare(fields[at].ty) {
            _ if is_any_marked => is_marked(&fields[at]),
            _ if fields.len() == 1 => true,
            Type::Path(ty) => ty
                .path
                .segments
                .last()
                .is_some_and(|last| last.ident == "Handle" && last.arguments.is_empty()),
            _ => false,
        };
        let handles: Vec<_> = (0..fields.len()).filter(is_handle).collect();
        let [target] = handles[..] else {
            let message = format!(
                "`{name}` has {} `Handle` fields, but a link has exactly one; use a link component \
                 for each target, or mark the field that is partwise's `Handle` with \
                 `#[component(target)]`",
                handles.len()
            );
            mistakes.add(option, message);
            return None;
        };
        Some(Self { fields, target, is_packed: item.is_packed() })
    }

    /// What a generic link needs of its fields, each bound with a comma.
    pub fn bounds(&self, library: &TokenStream) -> TokenStream {
        let types = self.fields.iter().map(|field| &field.ty);
        quote!(#(#types: #library::__private::LinkField,)*)
    }

    /// The items of the impl of `Link`.
    pub fn items(&self, library: &TokenStream) -> TokenStream {
        let private = quote!(#library::__private);
        // The handle comes first, as dropping another field's value may panic.
        let fields = self.fields[self.target..].iter().chain(&self.fields[..self.target]);
        let members = fields.clone().map(|field| &field.member);
        let names: Vec<_> = (0..self.fields.len()).map(|at| format_ident!("__old{at}")).collect();
        let clones = fields.map(|Field { member, ty, .. }| {
            let field =
                if self.is_packed { quote!({ self.#member }) } else { quote!(self.#member) };
            quote!(<#ty as #private::LinkField>::keep(&#field))
        });
        let Field { member, ty, .. } = &self.fields[self.target];
        let (first, last) = syntax::ends(ty);
        let ty = quote_spanned!(first=> <#ty);
        let handle = quote_spanned!(last=> #ty as #private::LinkTarget>::handle);
        quote! {
            #[inline]
            fn target(&self) -> #private::Handle {
                #handle(self.#member)
            }

            #[inline]
            fn undo(&self) -> impl #private::FnOnce(&mut Self) + 'static {
                #(let #names = #clones;)*
                move |__link: &mut Self| { #(__link.#members = #names;)* }
            }
        }
    }
}
