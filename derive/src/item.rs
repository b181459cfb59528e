//! What the macros ask of a struct or an enum.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Fields, Member, Type};

use crate::syntax;

/// A field of a struct, or of one variant of an enum.
#[derive(Clone)]
pub struct Field<'a> {
    pub variant: Option<&'a Ident>,
    pub member: Member,
    pub attributes: &'a [Attribute],
    pub ty: &'a Type,
}

pub trait Item {
    /// All its fields. Those of a union don't count.
    fn fields(&self) -> Vec<Field<'_>>;

    /// `struct`, `enum` or `union`.
    fn keyword(&self) -> &dyn ToTokens;

    fn is_packed(&self) -> bool;

    /// Whether one of these words stands in its parameters, its fields or their attributes.
    fn mentions(&self, words: &[&str]) -> bool;

    /// The start of an impl of `implemented`, with `more` parameters and `bounds` that end in commas.
    fn header(
        &self,
        more: TokenStream,
        implemented: TokenStream,
        bounds: TokenStream,
    ) -> TokenStream;
}

impl Item for DeriveInput {
    fn fields(&self) -> Vec<Field<'_>> {
        fn of<'a>(variant: Option<&'a Ident>, fields: &'a Fields) -> Vec<Field<'a>> {
            let all = fields.iter().zip(fields.members());
            all.map(|(it, member)| Field { variant, member, attributes: &it.attrs, ty: &it.ty })
                .collect()
        }
        match &self.data {
            Data::Struct(data) => of(None, &data.fields),
            Data::Enum(data) => {
                data.variants.iter().flat_map(|it| of(Some(&it.ident), &it.fields)).collect()
            }
            Data::Union(_) => Vec::new(),
        }
    }

    fn keyword(&self) -> &dyn ToTokens {
        match &self.data {
            Data::Struct(data) => &data.struct_token,
            Data::Enum(data) => &data.enum_token,
            Data::Union(data) => &data.union_token,
        }
    }

    fn is_packed(&self) -> bool {
        syntax::has(&self.attrs, "repr", &["packed"])
    }

    fn mentions(&self, words: &[&str]) -> bool {
        let generics = &self.generics;
        let fields = match &self.data {
            Data::Struct(data) => data.fields.to_token_stream(),
            Data::Enum(data) => data.variants.to_token_stream(),
            Data::Union(data) => data.fields.to_token_stream(),
        };
        syntax::mentions(quote!(#generics #fields), words)
    }

    fn header(
        &self,
        more: TokenStream,
        implemented: TokenStream,
        bounds: TokenStream,
    ) -> TokenStream {
        let (name, mut generics) = (&self.ident, self.generics.clone());
        generics.params.extend(syn::parse2::<syn::GenericParam>(more.clone()).ok());
        let (parameters, (_, arguments, clause)) =
            (generics.split_for_impl().0, self.generics.split_for_impl());
        let predicates = clause.map(|clause| &clause.predicates);
        quote! {
            #[automatically_derived]
            impl #parameters #implemented for #name #arguments where #bounds #predicates
        }
    }
}
