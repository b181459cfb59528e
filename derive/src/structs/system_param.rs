//! The impls of `#[derive(SystemParam)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Lifetime, Type};

use super::fields;
use super::model::Struct;
use crate::item::Item;
use crate::mistakes::Mistakes;

pub fn expand(item: &Struct, mistakes: &mut Mistakes) -> TokenStream {
    for field in item.item.fields() {
        let mut inner = InnerLifetime { own: item.lifetime(), depth: 0, first: None };
        inner.visit_type_mut(&mut field.ty.clone());
        let Some(lifetime) = inner.first else { continue };
        let message =
            "write `'static` here: inside a `Query`, a lifetime only names what to ask for";
        mistakes.add(lifetime, message);
    }
    let (tuple, statics) = (quote!(<Self as __p::Fields>::Tuple), item.static_bounds());
    let (own, param_in) = (item.reborrow(&item.ty()), quote!(__partwise::SystemParamIn<__R>));
    let param = item.header(quote!(), quote!(__partwise::SystemParam), statics.clone());
    let types = fields::types(item);
    let items = item.reborrow(&types);
    let bounds = quote! {
        #statics
        #types: for<'__w> __partwise::SystemParamIn<__R, Item<'__w> = #items>,
    };
    let header = item.header(quote!(__R), param_in.clone(), bounds);
    quote! {
        #param {
            type Item<'__w> = #own;
        }

        #header {
            type __Borrows = <#tuple as #param_in>::__Borrows;
            const __COMMANDS: __p::usize = <#tuple as #param_in>::__COMMANDS;

            #[inline(always)]
            fn __make<'__w>(
                __borrowed: __p::Borrowed<'__w, __R, Self>,
                __surroundings: &mut __p::Surroundings<'__w, __R>,
            ) -> Self::Item<'__w> {
                __p::Fields::from_tuple(<#tuple as #param_in>::__make(__borrowed, __surroundings))
            }
        }
    }
}

/// Finds the struct's lifetime where it is deeper in a field's type than the `'w` of `Query<'w, ..>`.
/// A query's data is a fixed type, so it can't follow that lifetime.
struct InnerLifetime<'a> {
    own: Option<&'a Lifetime>,
    /// How many types are around what is visited.
    depth: usize,
    first: Option<Lifetime>,
}

impl VisitMut for InnerLifetime<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        // A tuple of parameters is no deeper than each of them.
        let step = usize::from(matches!(ty, Type::Path(_) | Type::Reference(_)));
        self.depth += step;
        visit_mut::visit_type_mut(self, ty);
        self.depth -= step;
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if self.depth > 1 && self.own == Some(lifetime) {
            self.first.get_or_insert(lifetime.clone());
        }
    }
}
