<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="walls" tilewidth="16" tileheight="16" tilecount="13" columns="13">
 <image source="walls.png" width="208" height="16"/>
</tileset>
