//! The struct that a derive is on.

use proc_macro2::{Delimiter, Group, Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Member, Path, Token, Visibility};

use super::Derive;
use crate::item::{Item, Parameter};
use crate::mistakes::Mistakes;
use crate::{library, syntax};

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

#[derive(Clone)]
pub struct Field {
    pub visibility: Visibility,
    pub member: Member,
    pub ty: TokenStream,
}

impl Struct {
    pub fn read(tokens: TokenStream, derive: &Derive, mistakes: &mut Mistakes) -> Option<Self> {
        let Item { attributes, visibility, keyword, name, parameters, predicates, body, .. } =
            mistakes.check(syn::parse2(tokens))?;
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
        let fields = mistakes.check(body.map_or(Ok(Vec::new()), fields))?;
        let library = library_option(&attributes, derive.attribute, mistakes)
            .map_or_else(library::path, ToTokens::into_token_stream);
        Some(Self { attributes, visibility, name, parameters, predicates, fields, library })
    }

    /// The start of an impl of `implemented`, with `more` parameters and `bounds` that end in commas.
    pub fn header(
        &self,
        more: TokenStream,
        implemented: TokenStream,
        bounds: TokenStream,
    ) -> TokenStream {
        let Self { name, parameters, predicates, .. } = self;
        let declarations = parameters.iter().map(|parameter| &parameter.declaration);
        let arguments = parameters.iter().map(|parameter| &parameter.name);
        quote! {
            #[automatically_derived]
            #[allow(private_bounds)]
            impl<#(#declarations,)* #more> #implemented for #name<#(#arguments),*>
            where #bounds #predicates
        }
    }

    /// The name of the struct's lifetime.
    pub fn lifetime(&self) -> Option<&TokenStream> {
        self.parameters.iter().find(|parameter| parameter.is_lifetime).map(|it| &it.name)
    }

    /// The struct's type with `'__w` for its lifetime.
    pub fn reborrowed(&self) -> TokenStream {
        let argument = |parameter: &Parameter| {
            if parameter.is_lifetime { quote!('__w) } else { parameter.name.clone() }
        };
        let (name, arguments) = (&self.name, self.parameters.iter().map(argument));
        quote!(#name<#(#arguments),*>)
    }

    /// Bounds that let the struct be [`reborrowed`](Self::reborrowed) for any lifetime.
    pub fn static_bounds(&self) -> TokenStream {
        let types = self.parameters.iter().filter(|parameter| parameter.is_type());
        types.map(|Parameter { name, .. }| quote!(#name: 'static,)).collect()
    }
}

fn fields(body: Group) -> syn::Result<Vec<Field>> {
    let parser = |input: ParseStream| {
        let mut fields = Vec::new();
        while !input.is_empty() {
            input.call(Attribute::parse_outer)?;
            let (visibility, mut member) = (input.parse()?, Member::from(fields.len()));
            if body.delimiter() == Delimiter::Brace {
                member = Member::Named(input.parse()?);
                input.parse::<Token![:]>()?;
            }
            fields.push(Field { visibility, member, ty: syntax::until_end_of_type(input) });
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(fields)
    };
    parser.parse2(body.stream())
}

/// The path in `#[attribute(crate = path)]`.
fn library_option(attributes: &[Attribute], name: &str, mistakes: &mut Mistakes) -> Option<Path> {
    let mut library = None;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        let option = attribute.parse_args_with(|input: ParseStream| {
            let key = input.call(Ident::parse_any)?;
            input.parse::<Token![=]>()?;
            let path = input.call(Path::parse_mod_style)?;
            input.parse::<Option<Token![,]>>().map(|_| (key, path))
        });
        match option {
            Ok((key, path)) if key == "crate" => mistakes.set_once(&mut library, &key, path),
            _ => mistakes.add(
                attribute,
                format!("the only option is `#[{name}(crate = engine::partwise)]`"),
            ),
        }
    }
    library
}
