//! The walk over a type's fields that maps their handles, for `#[component]` and `#[derive(MapHandles)]`.

mod spelling;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::item::{Field, Item};
use crate::mistakes::Mistakes;
use crate::{library, lints, syntax};

/// The fields of a struct or an enum, each with its variant.
fn fields(item: &Item) -> Vec<(Option<Ident>, Field)> {
    let variants = match &*item.keyword.to_string() {
        "struct" => vec![(None, item.fields().unwrap_or_default())],
        "enum" => item.variants().into_iter().flatten().map(|it| (Some(it.0), it.1)).collect(),
        _ => Vec::new(),
    };
    let each = |(variant, all): (Option<Ident>, Vec<_>)| {
        all.into_iter().map(move |it| (variant.clone(), it))
    };
    variants.into_iter().flat_map(each).collect()
}

fn is_skipped(field: &Field) -> bool {
    syntax::has(&field.attributes, "map_handles", &["skip"])
}

pub fn validate(item: &Item, mistakes: &mut Mistakes) {
    for attribute in fields(item).iter().flat_map(|it| &it.1.attributes) {
        if attribute.path().is_ident("map_handles")
            && !attribute.parse_args::<Ident>().is_ok_and(|word| word == "skip")
        {
            mistakes.add(attribute, "the only option of a field is `#[map_handles(skip)]`");
        }
    }
}

pub struct Walk<'a> {
    item: &'a Item,
    private: TokenStream,
    /// Those that may have handles.
    fields: Vec<(Option<Ident>, Field)>,
    /// The code repeats the fields' types, so it allows what they do.
    lenience: TokenStream,
}

/// Makes the start of an impl of a trait, given more bounds.
pub trait Header: Fn(TokenStream, TokenStream) -> TokenStream {}
impl<F: Fn(TokenStream, TokenStream) -> TokenStream> Header for F {}

impl<'a> Walk<'a> {
    /// `None` if no field can have a handle.
    pub fn new(item: &'a Item, library: &TokenStream) -> Option<Self> {
        let mut fields = fields(item);
        fields.retain(|(_, field)| !spelling::is_plain(field.ty.clone()));
        let attributes = fields.iter().flat_map(|it| &it.1.attributes);
        let allowances: Vec<_> = attributes.filter(|it| lints::is_allowance(it)).cloned().collect();
        let mut lenience = lints::inherited(&allowances);
        lenience.extend(item.lenience());
        let private = quote!(#library::__private);
        (!fields.is_empty()).then_some(Self { item, private, fields, lenience })
    }

    /// The impls for `#[component]`.
    pub fn of_component(&self, header: impl Header) -> TokenStream {
        self.field_walk(0, header)
    }

    /// The impl of `FieldWalk` with this number.
    fn field_walk(&self, number: u8, header: impl Header) -> TokenStream {
        let (private, first) = (&self.private, usize::from(number) * self.fields.len());
        let (packed, body) = (self.packed_fields(first, &header), self.body(first));
        let header = header(quote!(#private::FieldWalk<#number>), quote!());
        quote!(#packed #header { fn walk(__pass: #private::Pass<'_, Self>) { #body } })
    }

    /// For each field, the expression that chooses its walker. Packed ones are numbered from `first`.
    fn choices(&self, first: usize) -> impl Iterator<Item = TokenStream> {
        self.fields.iter().zip(first..).map(|((_, field), number)| {
            let choice = spelling::choice(&field.ty, &self.item.parameters);
            match self.item.is_packed() {
                true => quote!(__p::PackedProbe::<Self, #number>::with(#choice).choose()),
                false => choice,
            }
        })
    }

    /// The impls through which the fields of a packed struct are copied.
    fn packed_fields(&self, first: usize, header: impl Header) -> TokenStream {
        let Self { private, lenience, .. } = self;
        let fields = self.fields.iter().zip(first..).filter(|_| self.item.is_packed());
        let impls = fields.map(|((_, Field { member, ty, .. }), number)| {
            let bounds = quote!(for<'__a> #ty: #private::Copy,);
            let header = header(quote!(#private::PackedField<#number, #ty>), bounds);
            quote! {
                #lenience
                #header {
                    fn get(&self) -> #ty { self.#member }
                    fn set(&mut self, __field: #ty) { self.#member = __field; }
                }
            }
        });
        impls.collect()
    }

    /// A block that makes the pass `__pass`.
    fn body(&self, first: usize) -> TokenStream {
        let Self { item, private, fields, lenience } = self;
        let walkers: Vec<_> = (0..fields.len()).map(|at| format_ident!("__walker{at}")).collect();
        let [mut maps, mut surveys, mut asks] = [(); 3].map(|()| TokenStream::new());
        for ((variant, field), walker) in fields.iter().zip(&walkers) {
            let member = &field.member;
            let step =
                |borrow: TokenStream, call: &dyn Fn(TokenStream) -> TokenStream| match variant {
                    None if item.is_packed() => call(quote!(__value)),
                    None => call(quote!(#borrow __value.#member)),
                    Some(variant) => {
                        let call = call(quote!(__field));
                        quote!(if let Self::#variant { #member: __field, .. } = __value { #call })
                    }
                };
            let mut name = quote!(__p::Option::None);
            if !is_skipped(field) {
                let text = member.to_token_stream().to_string();
                let text = Literal::string(text.trim_start_matches("r#"));
                name = quote!(__p::Option::Some(#text));
                asks.extend(quote!(#walker.tell(__facts);));
                maps.extend(step(quote!(&mut), &|place| quote!(#walker.map(#place, __map);)));
            }
            surveys.extend(step(quote!(&), &|it| quote!(#walker.survey(#name, #it, __survey);)));
        }
        let choices = self.choices(first);
        quote! {
            #lenience
            {
                use #private as __p;
                #(let #walkers = #choices;)*
                match __pass {
                    __p::Pass::Map(__value, __map) => { #maps }
                    __p::Pass::Survey(__value, __survey) => { #surveys }
                    __p::Pass::Ask(__facts) => { #asks }
                }
            }
        }
    }
}

/// `#[derive(MapHandles)]`.
pub fn derive(tokens: TokenStream) -> TokenStream {
    let mut mistakes = Mistakes::default();
    let Some(item) = mistakes.check(syn::parse2::<Item>(tokens)) else { return quote!(#mistakes) };
    if item.keyword == "union" {
        mistakes.add(&item.keyword, "`#[derive(MapHandles)]` goes on a struct or an enum");
    }
    validate(&item, &mut mistakes);
    let library = library::option(&item.attributes, "map_handles", &mut mistakes);
    let (Item { attributes, name, parameters, predicates, .. }, all) = (&item, fields(&item));
    let header = |implemented: TokenStream, bounds: TokenStream| {
        let declarations = parameters.iter().map(|parameter| &parameter.declaration);
        let arguments = parameters.iter().map(|parameter| &parameter.name);
        quote! {
            #[automatically_derived]
            impl<#(#declarations),*> #implemented for #name<#(#arguments),*> where #bounds #predicates
        }
    };
    let is_held = |parameter: &&TokenStream| {
        let holds =
            |field| !is_skipped(field) && spelling::holds(&field.ty, &parameter.to_string());
        all.iter().any(|(_, field)| holds(field))
    };
    let held = parameters.iter().filter(|it| it.is_type()).map(|it| &it.name).filter(is_held);
    let bounds = quote!(#(#held: #library::MapHandles,)*);
    let bounded = |implemented, more| header(implemented, quote!(#bounds #more));

    // Number 2 is the walk behind the trait, and number 1 serves where the bounds aren't met.
    let (private, walk) = (quote!(#library::__private), Walk::new(&item, &library));
    let walks = walk.iter().flat_map(|walk| {
        let unbounded = (!bounds.is_empty()).then(|| walk.field_walk(1, header));
        [Some(walk.field_walk(2, bounded)), unbounded]
    });
    let pass = |pass| {
        walk.as_ref().map(|_| quote!(<Self as #private::FieldWalk<2>>::walk(#private::Pass::#pass)))
    };
    let (map, survey) = (pass(quote!(Map(self, __map))), pass(quote!(Survey(self, __survey))));
    let facts = match walk {
        Some(_) => quote!(#private::DERIVED),
        None => quote!(0),
    };
    let (header, inherited) =
        (bounded(quote!(#library::MapHandles), quote!()), lints::inherited(attributes));
    quote! {
        #mistakes
        #inherited
        const _: () = {
            #(#walks)*
            #header {
                const __FACTS: #private::u8 = #facts;
                fn map_handles(&mut self, __map: #private::Mapping<'_>) { #map }
                fn __survey(&self, __survey: &mut #private::Survey) { #survey }
            }
        };
    }
}
