//! The walk over a type's fields that maps their handles, for `#[component]` and `#[derive(MapHandles)]`.

mod spelling;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Data, DeriveInput};

pub use self::spelling::is_plain;
use crate::item::{Field, Item};
use crate::mistakes::Mistakes;
use crate::{library, lints, syntax};

fn is_skipped(field: &Field) -> bool {
    syntax::has(field.attributes, "map_handles", &["skip"])
}

pub fn validate(item: &DeriveInput, mistakes: &mut Mistakes) {
    for attribute in item.fields().iter().flat_map(|it| it.attributes) {
        if attribute.path().is_ident("map_handles")
            && !attribute.parse_args::<Ident>().is_ok_and(|word| word == "skip")
        {
            mistakes.add(attribute, "the only option of a field is `#[map_handles(skip)]`");
        }
    }
}

pub struct Walk<'a> {
    item: &'a DeriveInput,
    private: TokenStream,
    /// Those that may have handles.
    fields: Vec<Field<'a>>,
    /// The code repeats the fields' types, so it allows what they do.
    lenience: TokenStream,
}

impl<'a> Walk<'a> {
    /// `None` if no field can have a handle.
    pub fn new(item: &'a DeriveInput, library: &TokenStream) -> Option<Self> {
        let mut fields = item.fields();
        fields.retain(|field| !spelling::is_plain(field.ty));
        let lenience = lints::for_fields(item, &fields);
        let private = quote!(#library::__private);
        (!fields.is_empty()).then_some(Self { item, private, fields, lenience })
    }

    /// The impls for `#[component]`, with these bounds.
    pub fn of_component(&self, bounds: &TokenStream) -> TokenStream {
        self.field_walk(0, bounds)
    }

    /// The impl of `FieldWalk` with this number.
    fn field_walk(&self, number: u8, bounds: &TokenStream) -> TokenStream {
        let (private, first) = (&self.private, usize::from(number) * self.fields.len());
        let (packed, body) = (self.packed_fields(first, bounds), self.body(first));
        let header =
            self.item.header(quote!(), quote!(#private::FieldWalk<#number>), bounds.clone());
        quote!(#packed #header { fn walk(__pass: #private::Pass<'_, Self>) { #body } })
    }

    /// For each field, the expression that chooses its walker. Packed ones are numbered from `first`.
    fn choices(&self, first: usize) -> impl Iterator<Item = TokenStream> {
        self.fields.iter().zip(first..).map(|(field, number)| {
            let choice = spelling::choice(field.ty, &self.item.generics);
            match self.item.is_packed() {
                true => quote!(__p::PackedProbe::<Self, #number>::with(#choice).choose()),
                false => choice,
            }
        })
    }

    /// The impls through which the fields of a packed struct are copied.
    fn packed_fields(&self, first: usize, bounds: &TokenStream) -> TokenStream {
        let Self { private, lenience, .. } = self;
        let fields = self.fields.iter().zip(first..).filter(|_| self.item.is_packed());
        let impls = fields.map(|(Field { member, ty, .. }, number)| {
            let bounds = quote!(for<'__a> #ty: #private::Copy, #bounds);
            let header =
                self.item.header(quote!(), quote!(#private::PackedField<#number, #ty>), bounds);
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
        for (field, walker) in fields.iter().zip(&walkers) {
            let Field { variant, member, .. } = field;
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
    let Some(item) = mistakes.check(syn::parse2::<DeriveInput>(tokens)) else {
        return quote!(#mistakes);
    };
    if let Data::Union(_) = item.data {
        mistakes.add(item.keyword(), "`#[derive(MapHandles)]` goes on a struct or an enum");
    }
    validate(&item, &mut mistakes);
    let library = library::option(&item.attrs, "map_handles", &mut mistakes);
    let holds =
        |field: &Field, parameter| !is_skipped(field) && spelling::holds(field.ty, parameter);
    let parameters = item.generics.type_params().map(|parameter| &parameter.ident);
    let held = parameters.filter(|it| item.fields().iter().any(|field| holds(field, it)));
    let bounds = quote!(#(#held: #library::MapHandles,)*);

    // Number 2 is the walk behind the trait, and number 1 serves where the bounds aren't met.
    let (private, walk) = (quote!(#library::__private), Walk::new(&item, &library));
    let walks = walk.iter().flat_map(|walk| {
        let unbounded = (!bounds.is_empty()).then(|| walk.field_walk(1, &quote!()));
        [Some(walk.field_walk(2, &bounds)), unbounded]
    });
    let pass = |pass| {
        walk.as_ref().map(|_| quote!(<Self as #private::FieldWalk<2>>::walk(#private::Pass::#pass)))
    };
    let (map, survey) = (pass(quote!(Map(self, __map))), pass(quote!(Survey(self, __survey))));
    let facts = match walk {
        Some(_) => quote!(#private::DERIVED),
        None => quote!(0),
    };
    let (header, inherited) = (
        item.header(quote!(), quote!(#library::MapHandles), bounds.clone()),
        lints::inherited(&item.attrs),
    );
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
