"""The words of each topic, with clues for them. Many clues fit several words."""

import string


def stem(word: str) -> str:
    """Return what a word has in common with its plural, however either is typed."""
    return word.casefold().strip(string.punctuation).removesuffix("s")


TOPICS = {
    "Animals": {
        "bat": "night wings cave black small squeak fly vampire hang fur mammal wild ears dark "
        "hunter scary halloween blind teeth brown nocturnal",
        "bear": "fur claws forest honey big cave brown winter wild teddy mammal hunter teeth "
        "danger strong zoo scary fish sleep polar grizzly",
        "bee": "wings honey stripes small yellow sting fly queen flower buzz insect wild black "
        "hive busy garden summer danger tiny wax",
        "camel": "desert ride brown hump hooves big sand thirsty herd spit mammal africa zoo tail "
        "fur slow hot strong legs egypt dry",
        "cat": "pet fur claws milk whiskers night purr small hunter lazy mammal tail teeth black "
        "ears eyes cute sleep meow mouse kitten",
        "cow": "farm milk grass herd hooves big spots horns moo beef mammal tail brown black slow "
        "field meat legs leather cheese lazy",
        "dog": "pet fur loyal bark tail bone farm walk teeth friend mammal ears cute fast brown "
        "hunter puppy fetch spots legs woof",
        "horse": "ride farm hooves fast grass mane race tail saddle brown mammal big strong legs "
        "field herd hay gallop stable shoe cowboy",
        "lion": "mane claws king wild hunter yellow roar teeth africa lazy mammal fur tail big "
        "danger strong zoo scary pride jungle meat",
        "owl": "night wings feathers wise hunter forest eyes fly claws hoot bird wild brown dark "
        "small tree mouse nocturnal silent beak nest",
        "shark": "sea teeth hunter fin fast grey big swim wild danger fish ocean water scary tail "
        "strong jaws bite blood meat silent",
        "zebra": "stripes africa herd hooves grass wild black mane fast crossing mammal tail legs "
        "white zoo safari prey hot gallop pattern ears",
    },
    "Food": {
        "apple": "fruit red round tree crunchy sweet green juice pie healthy snack peel slice "
        "fresh garden lunch core seeds raw cider autumn",
        "banana": "fruit yellow peel sweet soft long monkey tropical snack healthy breakfast "
        "lunch tree fresh raw dessert slice bunch curved split slip",
        "bread": "oven slice flour breakfast crust soft butter toast baker brown lunch sandwich "
        "white fresh wheat bake loaf dough grain cheap yeast",
        "cake": "oven sweet party slice flour candles dessert soft round baker birthday bake "
        "butter sugar cream treat wedding icing tea gift snack",
        "carrot": "orange crunchy long rabbit root healthy peel garden vegetable snack fresh raw "
        "slice boil dinner salad cheap snowman eyes soil juice",
        "cheese": "milk yellow slice melt mouse smelly holes soft sandwich round lunch snack "
        "france italy dairy cow salty cream grate cheddar white",
        "chocolate": "sweet brown melt bar dessert milk gift dark snack cocoa sugar treat easter "
        "white hot cream candy swiss box soft party",
        "egg": "breakfast shell boil white yellow fry hen round easter yolk protein chicken soft "
        "lunch cheap bake crack omelette sandwich salty",
        "lemon": "fruit yellow sour juice peel tree slice fresh zest tea round citrus acid bitter "
        "seeds raw healthy drink squeeze summer tropical",
        "pizza": "oven slice round italy crust hot party dinner delivery melt lunch bake dough "
        "flour tomato box salty treat topping pepperoni takeaway",
        "rice": "white boil grain bowl dinner asia small hot field sticky lunch cheap soft brown "
        "pot china sushi curry fry steam takeaway",
        "soup": "hot bowl spoon boil dinner winter liquid vegetable starter pot lunch warm "
        "healthy tomato chicken salty cheap broth sick tin steam",
    },
    "Places": {
        "airport": "travel queue ticket holiday noisy wait luggage fly security gate building "
        "crowd busy big plane passport tourist work expensive delay shops",
        "beach": "holiday sand sun water swim summer waves relax towel outdoors sea ocean hot "
        "tourist children family crowd fun free shells travel",
        "castle": "old stone king tower history gate walls tourist knight cold building big queen "
        "moat visit ticket ruins princess medieval flag family",
        "cinema": "dark ticket seats screen popcorn quiet evening queue story date building film "
        "movie fun family weekend loud crowd expensive snacks watch",
        "farm": "animals mud outdoors tractor field early smelly food barn work countryside cows "
        "big family crops fresh hay sun quiet rural pigs",
        "hospital": "beds wait white doctor clean sick visit work emergency nurse building busy "
        "big night medicine ambulance pain staff smelly quiet birth",
        "hotel": "beds holiday travel key towel breakfast tourist night relax luggage building "
        "room expensive clean staff sleep pool lobby family visit stars",
        "library": "quiet books study shelves borrow story old learn card read building free work "
        "children history staff desk silence visit public seats",
        "market": "food noisy crowd money stalls fresh early outdoors bargain buy busy shops "
        "fruit weekend sell trade tourist public queue cheap smelly",
        "museum": "old history quiet ticket art tourist learn visit statue security building free "
        "children family paintings dinosaur exhibit weekend guide big public",
        "school": "learn books children bell study teacher early noisy desk read building class "
        "exam homework work friends staff public free busy lunch",
        "stadium": "crowd ticket noisy seats sport grass cheer team big queue building football "
        "loud fans match concert weekend fun outdoors expensive watch",
    },
    "At home": {
        "bath": "water hot soap relax clean bubbles white tap evening wet warm tub wash daily big "
        "towel duck lie shower comfort private",
        "bed": "sleep soft night pillow warm dream relax morning sheets wood furniture big daily "
        "lie comfort blanket tired nap private lazy",
        "broom": "clean handle floor dust witch long wood sweep chore bristles stick tool kitchen "
        "cheap dirt tidy cupboard fly mop work brush",
        "candle": "light flame wax hot night melt birthday smell evening dinner fire warm small "
        "cheap romantic wick glow table relax dark gift",
        "clock": "time wall hands round morning numbers tick face alarm late hours daily electric "
        "battery watch minute kitchen glass small old sound",
        "fridge": "cold kitchen food door white electric milk light hum magnet appliance big "
        "daily metal fresh cool ice shelves storage heavy freezer",
        "kettle": "water hot kitchen tea steam electric handle morning boil whistle appliance "
        "metal daily small coffee drink switch plug sound warm pour",
        "lamp": "light electric switch night bulb read shade desk evening bright furniture table "
        "glow dark plug small warm daily genie glass bedroom",
        "mirror": "glass wall face look frame morning shiny vain break twin reflection bathroom "
        "daily silver bedroom flat see clean image luck furniture",
        "oven": "hot kitchen food door bake dinner electric gas timer roast appliance metal cook "
        "heat warm big heavy pizza cake fire daily",
        "sofa": "soft sit relax cushion television evening lazy warm long nap furniture couch "
        "comfort big heavy lie daily leather family seat sleep",
        "window": "glass wall light look frame open curtain view break clean see flat daily sun "
        "outside square air pane bedroom morning shiny",
    },
    "Jobs": {
        "actor": "stage famous costume lines film audience pretend applause art mask movie "
        "theatre star rich perform script voice talent drama creative oscar",
        "baker": "oven early flour apron food hot shop bread hat sweet cake dough hands white "
        "kitchen morning recipe creative smell hours pastry",
        "chef": "kitchen food hat knife hot apron oven taste restaurant white cook recipe hands "
        "uniform creative stress famous smell hours menu talent",
        "dentist": "teeth drill chair mask white pain health smile gloves appointment clinic "
        "study rich hands help scary uniform medicine filling clean",
        "doctor": "health white hospital pain mask help study medicine gloves appointment clinic "
        "rich stress uniform hands patient sick coat hours surgery serious",
        "farmer": "early field animals outdoors food boots tractor mud harvest hat crops land "
        "hands morning hours weather cows rural dirty strong machine",
        "judge": "law court hammer costume serious decide wig order study fair justice rich power "
        "trial prison robe stress old verdict crime chair",
        "painter": "brush colour art ladder messy canvas apron famous wall gallery artist "
        "creative hands talent picture dirty poor portrait easel oil studio",
        "pilot": "sky uniform travel captain hat wings fly engine airport high plane rich stress "
        "cockpit crew weather machine hours serious flight training",
        "sailor": "sea uniform travel captain rope boat outdoors hat storm water ship ocean crew "
        "navy weather anchor strong knots pirate white waves",
        "singer": "stage famous voice audience music applause travel microphone art loud song "
        "star rich perform talent creative concert band fans stress",
        "teacher": "school children study help books board lesson strict voice early class "
        "homework exam stress patient poor holiday chalk students learn",
    },
    "Getting about": {
        "balloon": "sky basket slow hot wind float high round colourful view air fly fire quiet "
        "tourist romantic weather fun big summer",
        "bicycle": "wheels pedals road chain helmet exercise bell balance saddle cheap ride city "
        "slow children fun quiet metal green two race brakes",
        "bus": "wheels road ticket driver stop city seats school slow cheap public passengers "
        "engine fuel big long metal route red crowd ride",
        "canoe": "water paddle river wood narrow float exercise balance quiet slow boat lake fun "
        "summer oars sport wet green holiday small ride",
        "car": "wheels road engine driver fuel family seats park fast key metal city traffic "
        "brakes private drive garage race ride expensive",
        "ferry": "water ticket sea island float captain slow harbour engine deck boat ship "
        "passengers public big fuel metal waves holiday crowd crossing",
        "plane": "sky wings pilot ticket fast high engine holiday seats loud air fly passengers "
        "fuel big metal airport expensive jet captain wheels",
        "rocket": "space fast fuel loud fire high sky moon launch helmet fly engine metal big "
        "expensive astronaut mars countdown stars long pilot",
        "skis": "snow mountain fast cold pair balance winter holiday poles helmet sport fun slope "
        "slide hill long boots exercise race expensive quiet",
        "sledge": "snow winter cold wood dogs hill children slide pull christmas fun slope ride "
        "santa ice fast quiet cheap small reindeer",
        "tractor": "farm wheels slow mud engine field pull loud driver fuel big metal heavy "
        "plough green red rural diesel work drive road",
        "train": "tracks ticket station long fast seats driver engine steam tunnel public "
        "passengers rails metal big wheels city crowd carriage loud ride",
    },
}
