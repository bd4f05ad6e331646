import type { Layer } from '../writer';

/** No name occurs inside another or holds a digit, a comma or "and", so that a trace can name each one plainly. */
export const CATEGORIES: readonly Layer[] = [
  layer(
    'District',
    `Manhattan, Chaoyang, Brooklyn, Harlem, Tribeca, Astoria, Shibuya, Shinjuku, Ginza, Asakusa, Gangnam, Itaewon,
    Pudong, Haidian, Kowloon, Camden, Brixton, Hackney, Mayfair, Chelsea, Greenwich, Islington, Montmartre, Belleville,
    Marais, Kreuzberg, Neukolln, Spandau, Altona, Schwabing, Trastevere, Testaccio, Brera, Navigli, Eixample, Gracia,
    Lavapies, Retiro, Alfama, Belem, Jordaan, Vesterbro, Sodermalm, Kallio, Grunerlokka, Mokotow, Zizkov, Vinohrady,
    Plaka, Kadikoy, Besiktas, Zamalek, Maadi, Deira, Jumeirah, Bandra, Colaba, Andheri, Dwarka, Mylapore, Gulshan,
    Clifton, Silom, Thonglor, Makati, Menteng, Bangsar, Bedok, Jurong, Xinyi, Bondi, Fitzroy, Carlton, Ponsonby,
    Sandton, Soweto, Ikeja, Lekki, Kilimani, Osu, Palermo, Recoleta, Ipanema, Leblon, Miraflores, Barranco, Chapinero,
    Coyoacan, Polanco, Condesa, Vedado, Kitsilano, Yorkville, Outremont, Ballard, Georgetown, Roxbury, Wynwood,
    Hollywood, Germantown`,
  ),
  layer(
    'Supermarket',
    `Costco, Walmart, Kroger, Safeway, Publix, Wegmans, Albertsons, Meijer, Ralphs, Vons, Hannaford, ShopRite, WinCo,
    Schnucks, Dierbergs, Bashas, Brookshire, Ingles, Rouses, Fareway, Harveys, Pavilions, Randalls, Erewhon, Gristedes,
    Loblaws, Sobeys, Provigo, Zehrs, Fortinos, Tesco, Asda, Morrisons, Waitrose, Budgens, Londis, Farmfoods, Booths, Dunnes,
    SuperValu, Aldi, Lidl, Edeka, Rewe, Kaufland, Tegut, Globus, Billa, Hofer, Migros, Denner, Carrefour, Auchan,
    Leclerc, Monoprix, Franprix, Intermarche, Delhaize, Colruyt, Hoogvliet, Mercadona, Eroski, Alcampo, Continente,
    Esselunga, Conad, Eurospin, Biedronka, Zabka, Konzum, Mercator, Maxima, Rimi, Prisma, Hemkop, Willys, Bilka, Fotex,
    Meny, Drakes, Woolworths, Foodland, Aeon, Seiyu, Maruetsu, Homeplus, Lotte, Yonghui, Wumart, FairPrice, Puregold,
    Spinneys, Choithrams, Naivas, Checkers, Soriana, Chedraui, Tottus, Carulla, Zaffari`,
  ),
  layer(
    'Product',
    `Pizza, Doughnuts, Bagels, Baguette, Brioche, Croissant, Muffins, Scones, Waffles, Pancakes, Crackers, Pretzels,
    Brownies, Cookies, Cupcakes, Cheesecake, Tiramisu, Baklava, Strudel, Macarons, Granola, Muesli, Porridge, Popcorn,
    Nachos, Tacos, Burrito, Enchiladas, Tamales, Empanadas, Lasagna, Ravioli, Gnocchi, Risotto, Focaccia, Ciabatta,
    Calzone, Minestrone, Gazpacho, Paella, Quiche, Ratatouille, Goulash, Pierogi, Borscht, Schnitzel, Bratwurst,
    Meatballs, Hamburger, Sausages, Falafel, Hummus, Tabbouleh, Couscous, Moussaka, Kebab, Samosas, Biryani, Korma,
    Naan, Chutney, Sushi, Ramen, Yakitori, Tempura, Gyoza, Mochi, Kimchi, Bibimbap, Dumplings, Wontons, Congee, Laksa,
    Satay, Chowder, Coleslaw, Guacamole, Salsa, Pesto, Ketchup, Mayonnaise, Marmalade, Custard, Pudding, Sorbet, Gelato,
    Fudge, Toffee, Nougat, Marzipan, Lemonade, Smoothie, Milkshake, Kombucha, Cider, Eggnog, Omelette, Frittata,
    Casserole, Crumpets`,
  ),
  layer(
    'Ingredient',
    `Flour, Sugar, Salt, Yeast, Butter, Honey, Molasses, Vinegar, Gelatin, Pectin, Cornstarch, Semolina, Barley, Quinoa,
    Millet, Buckwheat, Lentils, Chickpeas, Soybeans, Almonds, Walnuts, Cashews, Pecans, Hazelnuts, Pistachios, Peanuts,
    Sesame, Flaxseed, Coconut, Cocoa, Vanilla, Cinnamon, Nutmeg, Cloves, Cardamom, Saffron, Turmeric, Cumin, Coriander,
    Paprika, Cayenne, Ginger, Garlic, Onion, Shallots, Leeks, Chives, Basil, Oregano, Thyme, Rosemary, Parsley, Dill,
    Tarragon, Marjoram, Fennel, Caraway, Sumac, Tamarind, Wasabi, Horseradish, Mustard, Capers, Olives, Tomato, Potato,
    Carrot, Celery, Spinach, Cabbage, Broccoli, Zucchini, Pumpkin, Beetroot, Mushrooms, Cucumber, Avocado, Apricot,
    Banana, Mango, Papaya, Raisins, Cranberries, Blueberries, Cherries, Rhubarb, Lime, Pineapple, Parmesan, Mozzarella,
    Ricotta, Cheddar, Yogurt, Ghee, Tallow, Anchovies, Bacon, Tofu, Seaweed, Tapioca`,
  ),
];

function layer(category: string, items: string): Layer {
  return { category, items: items.split(/,\s+/) };
}
