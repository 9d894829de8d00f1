<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="spawn" color="#fff1e8">
  <property name="angle" type="string" propertytype="direction" default="east"/>
 </objecttype>
 <objecttype name="exit" color="#00e436"/>
 <objecttype name="wall" color="#5f574f"/>
 <objecttype name="key" color="#ffec27">
  <property name="color" type="string" propertytype="key color" default="plain"/>
 </objecttype>
 <objecttype name="door" color="#ff004d">
  <property name="color" type="string" propertytype="door color" default="red"/>
 </objecttype>
 <objecttype name="prop" color="#ab5236">
  <property name="kind" type="string" default="barrel"/>
  <property name="health" type="string" default=""/>
  <property name="drops" type="string" propertytype="prop drops" default=""/>
 </objecttype>
 <objecttype name="decal" color="#ffccaa">
  <property name="side" type="string" default=""/>
  <property name="kind" type="string" default="poster"/>
  <property name="opacity" type="float" default="1"/>
 </objecttype>
 <objecttype name="switch" color="#ffa300">
  <property name="wire" type="string" default=""/>
  <property name="seconds" type="float" default="0"/>
 </objecttype>
 <objecttype name="plate" color="#ffa300">
  <property name="wire" type="string" default=""/>
  <property name="seconds" type="float" default="0"/>
 </objecttype>
 <objecttype name="lamp" color="#29adff">
  <property name="radius" type="float" default="4"/>
  <property name="color" type="string" propertytype="lamp color" default=""/>
  <property name="flicker" type="float" default="0"/>
  <property name="wave" type="string" propertytype="lamp wave" default="noise"/>
  <property name="period" type="int" default="90"/>
  <property name="path" type="object" default="0"/>
  <property name="speed" type="float" default="1"/>
  <property name="kind" type="string" default=""/>
  <property name="lit" type="string" propertytype="lamp lit" default="always"/>
  <property name="wire" type="string" default=""/>
  <property name="seconds" type="float" default="0"/>
 </objecttype>
 <objecttype name="gate" color="#c2c3c7">
  <property name="wire" type="string" default=""/>
  <property name="needs" type="int" default="1"/>
  <property name="without_creatures" type="string" propertytype="gate without_creatures" default="wired"/>
 </objecttype>
 <objecttype name="secret" color="#83769c">
  <property name="kind" type="string" default=""/>
 </objecttype>
 <objecttype name="pit" color="#1d2b53"/>
 <objecttype name="treasure" color="#ff77a8">
  <property name="kind" type="string" default="gem"/>
 </objecttype>
 <objecttype name="sign" color="#ffccaa">
  <property name="text" type="string" default=""/>
 </objecttype>
 <objecttype name="creature" color="#ff004d">
  <property name="kind" type="string" propertytype="creature kind" default="hunter"/>
  <property name="path" type="object" default="0"/>
  <property name="speed" type="float" default="1"/>
  <property name="texture" type="string" default=""/>
 </objecttype>
</objecttypes>
