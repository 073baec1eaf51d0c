<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE kpartgui>
<group>
  <effect tag="frei0r.kinetype" id="frei0r.kinetype" LC_NUMERIC="C" requires_in_out="1">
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
    <parameter type="double" name="start" default="0" min="0" max="3600" decimals="2" suffix=" s">
      <name>Start</name>
      <comment>When the title starts.</comment>
    </parameter>
    <parameter type="double" name="duration" default="0" min="0" max="3600" decimals="2" suffix=" s">
      <name>Duration</name>
      <comment>How long it lasts, with its exit. With 0 it has its own length.</comment>
    </parameter>
  </effect>
  <effect tag="frei0r.kinetype" id="kinetype_text" LC_NUMERIC="C" requires_in_out="1">
    <name>Kinetype Text</name>
    <description>A text that is animated character by character</description>
    <author>Kinetype</author>
    <parameter type="keywords" name="text" default="Your title" paramlist="&#x2028;">
      <name>Text</name>
      <paramlistdisplay>Line break</paramlistdisplay>
      <comment>Drawn as it is typed. If it has an equals sign, put it in double quotes.</comment>
    </parameter>
    <parameter type="keywords" name="presets" default="rise fade-out" paramlist=" rise; pop; typewriter; blur-in; handwrite; decode; count; wave; float; shine; fade-out; blur-out; shatter; dissolve">
      <name>Presets</name>
      <paramlistdisplay>rise,pop,typewriter,blur-in,handwrite,decode,count,wave,float,shine,fade-out,blur-out,shatter,dissolve</paramlistdisplay>
      <comment>An entrance, a loop and an exit, between spaces. Any preset can be typed.</comment>
    </parameter>
    <parameter type="keywords" name="style" default="" paramlist="font: ;font_size: ;font_weight: ;color: ;stroke_width: ;shadow: ;glow: ;box_color: ">
      <name>Style</name>
      <paramlistdisplay>font,font_size,font_weight,color,stroke_width,shadow,glow,box_color</paramlistdisplay>
      <comment>Options, as in font_size: 80; color: gold. Lengths are px of a picture whose shorter side is 1080.</comment>
    </parameter>
    <parameter type="list" name="anchor" default="center" paramlist="center;top_left;top;top_right;left;right;bottom_left;bottom;bottom_right">
      <name>Anchor</name>
      <paramlistdisplay>Center,Top left,Top,Top right,Left,Right,Bottom left,Bottom,Bottom right</paramlistdisplay>
      <comment>The point of the text that is placed.</comment>
    </parameter>
    <parameter type="keywords" name="position" default="" paramlist="8% 88%;50% 20%">
      <name>Position</name>
      <paramlistdisplay>8% 88%,50% 20%</paramlistdisplay>
      <comment>Where the anchor goes, as in 8% 88%. If empty, its side of the picture.</comment>
    </parameter>
    <parameter type="double" name="start" default="0" min="0" max="3600" decimals="2" suffix=" s">
      <name>Start</name>
      <comment>When the title starts.</comment>
    </parameter>
    <parameter type="double" name="duration" default="5" min="0" max="3600" decimals="2" suffix=" s">
      <name>Duration</name>
      <comment>How long it lasts, with its exit. With 0 it has its own length.</comment>
    </parameter>
  </effect>
  <effect tag="frei0r.kinetype" id="kinetype_scene" LC_NUMERIC="C" requires_in_out="1">
    <name>Kinetype Scene</name>
    <description>An animated title from a scene file or a pack</description>
    <author>Kinetype</author>
    <parameter type="url" name="scene" default="" filter="Kinetype scenes and packs (*.json *.kinetype)">
      <name>Scene or pack</name>
      <comment>It is read again whenever it is saved.</comment>
    </parameter>
    <parameter type="keywords" name="text" default="" paramlist="&#x2028;">
      <name>Main text</name>
      <paramlistdisplay>Line break</paramlistdisplay>
      <comment>The first text variable of the scene. If it has an equals sign, put it in double quotes.</comment>
    </parameter>
    <parameter type="keywords" name="variables" default="" paramlist="name: ">
      <name>Variables</name>
      <paramlistdisplay>name</paramlistdisplay>
      <comment>Names and values, as in role: Writer; brand: teal. A wrong name shows the right ones.</comment>
    </parameter>
    <parameter type="keywords" name="variant" default="" paramlist="tall;square">
      <name>Variant</name>
      <paramlistdisplay>tall,square</paramlistdisplay>
      <comment>Changes for another format. Each template has tall and square.</comment>
    </parameter>
    <parameter type="double" name="start" default="0" min="0" max="3600" decimals="2" suffix=" s">
      <name>Start</name>
      <comment>When the title starts.</comment>
    </parameter>
    <parameter type="double" name="duration" default="0" min="0" max="3600" decimals="2" suffix=" s">
      <name>Duration</name>
      <comment>How long it lasts, with its exit. With 0 it has its own length.</comment>
    </parameter>
  </effect>
</group>
