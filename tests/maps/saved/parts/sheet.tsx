<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sheet" tilewidth="8" tileheight="8" spacing="1" margin="2" tilecount="2" columns="2">
 <image source="sheet.png" trans="00ffff" width="21" height="12"/>
 <tile id="1" type="prop">
  <properties>
   <property name="health" type="int" value="2"/>
  </properties>
 </tile>
</tileset>
