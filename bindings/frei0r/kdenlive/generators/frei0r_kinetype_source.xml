<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE kpartgui>
<generator tag="frei0r.kinetype_source" id="frei0r.kinetype_source" LC_NUMERIC="C">
  <name>Kinetype Template</name>
  <description>An animated lower third, opener, list or other built-in title</description>
  <author>Kinetype</author>
  <parameter type="list" name="scene" default="lower-third" paramlist="lower-third;lower-third-line;lower-third-pill;lower-third-news;lower-third-rule;lower-third-social;lower-third-frame;opener-poster;opener-cinema;opener-film;opener-logo;opener-window;vertical-title;promo;quote;lyric;list;chapter;end-card;subscribe;location;score;ticker;credits;crawl;figure;offer;price-list;callout;stat-card;countdown-ring;rotating-word;terminal;departures">
    <name>Template</name>
    <comment>One of the built-in scenes.</comment>
  </parameter>
  <parameter type="keywords" name="text" default="" paramlist="&#x2028;">
    <name>Main text</name>
    <paramlistdisplay>Line break</paramlistdisplay>
    <comment>The name, or whichever text the template has first. If it has an equals sign, put it in double quotes.</comment>
  </parameter>
  <parameter type="keywords" name="variables" default="" paramlist="role: ;brand: ;font: ">
    <name>Variables</name>
    <paramlistdisplay>role,brand,font</paramlistdisplay>
    <comment>Names and values, as in role: Writer; brand: teal. A wrong name shows the right ones.</comment>
  </parameter>
  <parameter type="keywords" name="variant" default="" paramlist="tall;square">
    <name>Variant</name>
    <paramlistdisplay>tall,square</paramlistdisplay>
    <comment>Changes for another format. Each template has tall and square.</comment>
  </parameter>
  <parameter type="double" name="duration" default="0" min="0" max="3600" decimals="2" suffix=" s">
    <name>Length of the title</name>
    <comment>How long it lasts, with its exit. With 0 it has its own length.</comment>
  </parameter>
</generator>
